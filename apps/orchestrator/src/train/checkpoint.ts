import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "@episodekit/utils";
import * as z from "zod";
import { readState, writeState } from "../state-file.ts";
import type { Totals } from "./step-metrics.ts";
import type { TaskSourceState } from "./task-source.ts";

/** Where training stood when the batch of `step` shipped. Queued and in-flight work is not part of it. */
export interface Checkpoint {
  readonly step: number;
  readonly totals: Totals;
  readonly source: TaskSourceState;
}

const count = z.int().nonnegative();

const checkpointSchema: z.ZodType<Checkpoint> = z.object({
  step: count,
  totals: z.object({ tokens: count, rollouts: count, tasks: count }),
  source: z.object({ random: count, cursors: z.array(z.tuple([z.string(), count])) }),
});

const pathOf = (dir: string, step: number) => join(dir, "checkpoints", `step_${step}`, "orchestrator", "state.json");

export function saveCheckpoint(dir: string, checkpoint: Checkpoint): Promise<void> {
  return writeState(pathOf(dir, checkpoint.step), checkpoint);
}

/** The newest checkpoint under a run's folder. A step folder may hold only the trainer's files, or half a write. */
export async function latestCheckpoint(dir: string): Promise<Checkpoint | undefined> {
  const names = await readdir(join(dir, "checkpoints")).catch((error) => {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  });
  const steps = names.flatMap((name) => /^step_(\d+)$/.exec(name)?.slice(1).map(Number) ?? []);
  for (const step of steps.sort((a, b) => b - a)) {
    const checkpoint = await readState(pathOf(dir, step), checkpointSchema);
    if (checkpoint) return checkpoint;
  }
  return undefined;
}
