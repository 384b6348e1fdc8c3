import type { Episode, Trace } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import { markedStep } from "../../placement.ts";
import { messageText } from "../../reply.ts";
import { answerHash } from "./answer.ts";
import { isGarbled } from "./garbled.ts";
import { loops } from "./loops.ts";
import { type ToolUse, toolUses } from "./tool-uses.ts";

export interface TraceSignals {
  /** The length of all that the model wrote, for records that count no tokens. */
  readonly characters: number;
  readonly loops: boolean;
  /** Whether something that it wrote is not language. */
  readonly garbled: boolean;
  /** A hash of its final answer, which shows whether two attempts agree. Null if it gave none. */
  readonly answerHash: number | null;
  /** The mean negative logprob of its sampled tokens, which estimates the sampler's entropy. Null without logprobs. */
  readonly entropy: number | null;
  readonly tools: readonly ToolUse[];
  /** The mean KL estimate over the tokens that have both the sampler's and the trainer's logprob, or null. */
  readonly mismatch: number | null;
}

/** What a diagnosis needs from an episode's messages and token lists, as small plain data. */
export interface EpisodeSignals {
  /** In a trace stream, the step at which it arrived. Its digest has the step at which it was trained on. */
  readonly arrivalStep: number | null;
  /** The policy version that was live when it ended. Its digest has the one under which it started. */
  readonly policyEnd: number | null;
  /** In the order of the episode's traces. */
  readonly traces: readonly TraceSignals[];
}

/** Reads every message and token list, so it is slower than `digestEpisode`. */
export function digestSignals(episode: Episode): EpisodeSignals {
  return {
    arrivalStep: markedStep(episode, ["arrival"]) ?? null,
    policyEnd: episode.run?.work?.policy?.end ?? null,
    traces: mapList(episode.traces, (trace) => ({
      characters: characters(trace),
      loops: loops(trace),
      garbled: trace.nodes.some(({ sampled, message }) => sampled && isGarbled(message)),
      answerHash: answerHash(trace),
      entropy: entropy(trace),
      tools: toolUses(trace),
      mismatch: mismatch(trace),
    })),
  };
}

function characters({ nodes }: Trace): number {
  let length = 0;
  for (const { message, sampled } of nodes) {
    if (!sampled) continue;
    length += messageText(message).trim().length + (message.reasoning_content?.length ?? 0);
    for (const call of message.tool_calls ?? []) length += call.name.length + call.arguments.length;
  }
  return length;
}

/** Without a cap, one token whose logprob is a placeholder such as -9999 would make the mean infinite. */
const MAX_LOG_RATIO = 10;

function entropy({ nodes }: Trace): number | null {
  let [sum, tokens] = [0, 0];
  for (const { logprobs = [] } of nodes) {
    for (const logprob of logprobs) {
      if (logprob === null || !Number.isFinite(logprob)) continue;
      sum += Math.min(MAX_LOG_RATIO, -logprob);
      tokens++;
    }
  }
  // Logprobs that are all 0 stand in for ones that the server did not give.
  return sum > 0 ? sum / tokens : null;
}

/** prime-rl's `mismatch_kl`: r - 1 - log r, where r is the trainer's probability over the sampler's. */
function mismatch({ nodes }: Trace): number | null {
  let [sum, tokens] = [0, 0];
  for (const node of nodes) {
    const trained = node.trainer_logprobs;
    if (!trained || trained.length !== node.logprobs.length) continue;
    const sampled = node.logprobs;
    for (let index = 0; index < trained.length; index++) {
      const gap = (trained[index] ?? Number.NaN) - (sampled[index] ?? Number.NaN);
      if (!Number.isFinite(gap)) continue;
      const logRatio = Math.max(-MAX_LOG_RATIO, Math.min(MAX_LOG_RATIO, gap));
      sum += Math.expm1(logRatio) - logRatio;
      tokens++;
    }
  }
  return tokens === 0 ? null : sum / tokens;
}
