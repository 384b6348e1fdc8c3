import type { FindingCode } from "../report.ts";
import { advantageMismatch } from "./advantages.ts";
import type { Check } from "./check.ts";
import { deadGroups } from "./dead-groups.ts";
import { entropy } from "./entropy.ts";
import { emptyEpisodes, errorSpike, garbledText, repetition, truncation } from "./episode-rates.ts";
import { lengthCollapse, lengthGrowth } from "./length.ts";
import { logprobMismatch, staleEpisodes } from "./off-policy.ts";
import { optimizer } from "./optimizer.ts";
import { rewardSplit } from "./reward-split.ts";
import { noLearning, rewardDrop } from "./reward-trend.ts";
import { stuckTasks } from "./stuck-tasks.ts";
import { toolErrors } from "./tool-errors.ts";

export interface Registration {
  readonly check: Check;
  /**
   * Environments are examined apart by default. A trouble of the machinery can strike all at once, so it is looked for
   * in `both` ways. One of the trainer is looked for only in all `together`.
   */
  readonly envs?: "both" | "together";
  /** The names of the filters and fields that choose episodes by the very thing that it measures. */
  readonly biasedBy?: RegExp;
}

const BY_REWARD = /^(minReward|maxReward|reward|rewards\..*|advantage|effective)$/;
const BY_OUTCOME = /^(ok|failed|error(_type)?|cause|stop_condition|effective|minReward|maxReward|reward|rewards\..*)$/;

export const CHECKS: Record<FindingCode, Registration> = {
  "reward-drop": { check: rewardDrop, biasedBy: BY_REWARD },
  "no-learning": { check: noLearning, biasedBy: BY_REWARD },
  "reward-split": { check: rewardSplit, biasedBy: BY_REWARD },
  "dead-groups": { check: deadGroups, biasedBy: BY_REWARD },
  "stuck-tasks": { check: stuckTasks, biasedBy: BY_OUTCOME },
  "advantage-mismatch": { check: advantageMismatch, envs: "both", biasedBy: BY_REWARD },
  entropy: { check: entropy, envs: "together" },
  optimizer: { check: optimizer, envs: "together" },
  staleness: { check: staleEpisodes, envs: "both", biasedBy: /^staleness$/ },
  "logprob-mismatch": { check: logprobMismatch, envs: "both" },
  "length-growth": { check: lengthGrowth },
  "length-collapse": { check: lengthCollapse },
  truncation: { check: truncation, biasedBy: /^((is_)?truncated|stop_condition)$/ },
  repetition: { check: repetition },
  "garbled-text": { check: garbledText, envs: "both" },
  "empty-episodes": {
    check: emptyEpisodes,
    envs: "both",
    biasedBy: /^(turns|(output_|total_)?tokens|minReward|maxReward|reward)$/,
  },
  "error-spike": { check: errorSpike, envs: "both", biasedBy: BY_OUTCOME },
  "tool-errors": { check: toolErrors },
};
