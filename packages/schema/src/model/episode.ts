import * as z from "zod";
import { recordedError } from "./call.ts";
import { type Frozen, list, model, openEnum } from "./fields.ts";
import { task } from "./task.ts";
import { storedTotals, trace } from "./trace.ts";

const env = model({
  id: z.string().default("").describe("A taskset's id, or `<env>+<taskset>`."),
  name: z.string().nullish().describe("The trainer's own label for it."),
}).meta({ id: "EnvInfo", description: "The environment that an episode ran in." });

const policy = model({ start: z.int(), end: z.int() }).refine(({ start, end }) => end >= start, {
  path: ["end"],
  error: "a policy span cannot end before its start",
});

const work = model({
  type: openEnum("train", "eval"),
  step: z.int(),
  policy: policy.nullish().describe("The policy versions that were live at the episode's start and end."),
});

const run = model({
  type: openEnum("eval", "train"),
  id: z.string(),
  name: z.string().nullish(),
  work: work.nullish().describe("In a training run, what the episode was dispatched for."),
}).meta({ id: "RunInfo", description: "The run that an episode belongs to." });

/**
 * The episode in zod: the one source of the types, the defaults and the validation. To read records, use
 * `parseEpisode`: zod's own `parse` runs no adapter, and loses spellings and a key named `__proto__`.
 */
export const episodeSchema = model({
  id: z.string().min(1),
  env: env.prefault({}),
  task,
  group: model({ id: z.string() }).nullish().describe("The episodes of one task that are scored together."),
  run: run.nullish(),
  ok: z.boolean().default(false).describe("No environment hook failed, and every trace is ok."),
  is_timeout: z.boolean().nullish(),
  errors: list(recordedError).describe("The environment's own errors, oldest first. Not those of its traces."),
  traces: list(trace).describe("In order of finishing. An episode that failed early has none."),
  legacy: z.unknown().optional().describe("With no trace to hold it, what an older shape had no current field for."),
  ...storedTotals,
}).meta({ title: "Episode", description: "One attempt at one task, with the trace of every agent." });

export interface EnvInfo extends Frozen<z.output<typeof env>> {}
export interface RunInfo extends Frozen<z.output<typeof run>> {}
export interface Episode extends Frozen<z.output<typeof episodeSchema>> {}

/**
 * An episode as you write one: whatever has a default may be left out. `toEpisode` and the monitor's `log` fill it in.
 * @example
 * ```ts
 * const task = { type: "Sum", data: { prompt: "2 + 2" } };
 * const input: EpisodeInput = { id: "e1", task, traces: [{ id: "t1", task, agent: { config: {} } }] };
 * ```
 */
export interface EpisodeInput extends Frozen<z.input<typeof episodeSchema>> {}
