import * as z from "zod";
import { isOpenStatus } from "../runs/lifecycle.ts";
import type { Description } from "./describe.ts";

const count = z.int().min(0).optional().catch(undefined);

/** What our sink says of its own upload. */
const ownMetadata = z.object({
  continues: z.string().optional(),
  every_steps: count,
  account: z.object({ delivered: count, set_aside: count, skipped: count, dropped: count }).optional(),
});

const ownOf = ({ config }: Description) => ownMetadata.safeParse(config.episodekit).data;

/** How many episodes a run's description says that it has. */
export function claimedEpisodes(description: Description): number | undefined {
  const { run, config, fields } = description;
  const own = ownOf(description);
  // A continuation's account covers the earlier run too.
  if (own) return own.continues ? undefined : own.account?.delivered;
  if (run.kind === "train") return undefined;
  const written = count.parse(Object(fields.metrics).prime_runs?.traces_episodes_written) ?? 0;
  const planned = (count.parse(config.num_examples) ?? 0) * (count.parse(config.rollouts_per_example) ?? 0);
  return Math.max(written, run.status === "COMPLETED" ? planned : 0) || undefined;
}

/** Why even a complete pull of this run is not all that its job made. */
export function* caveats(description: Description): Generator<string> {
  const { continues, account } = ownOf(description) ?? {};
  const unsent = (account?.set_aside ?? 0) + (account?.skipped ?? 0) + (account?.dropped ?? 0);
  if (isOpenStatus(`${description.run.status}`)) yield "The run has not ended. Pull it again for what comes later.";
  if (continues) yield `This run continues ${continues}, which holds the earlier episodes.`;
  if (unsent > 0) yield `${unsent} of the job's episodes were never uploaded.`;
}

/** Says so if our sink was told to upload only some of the steps. */
export function thinnedSteps(description: Description): string | undefined {
  const { every_steps = 1 } = ownOf(description) ?? {};
  if (every_steps <= 1) return undefined;
  return `This is a sample of the run: training episodes were uploaded only every ${every_steps} steps.`;
}

/** Says so if some of the steps that a run reached have no episodes. */
export function sampledSteps(withEpisodes: readonly number[], reached: readonly unknown[]): string | undefined {
  // Step 0 may have only metrics, from before training began.
  const all = [...withEpisodes, ...reached.filter((step): step is number => typeof step === "number" && step > 0)];
  all.sort((a, b) => a - b);
  const steps = (all.at(-1) ?? -1) - (all[0] ?? 0) + 1;
  if (withEpisodes.length >= steps) return undefined;
  return `This is a sample of the run: the Platform holds episodes for ${withEpisodes.length} of its ${steps} steps.`;
}
