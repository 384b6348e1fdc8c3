import { randomUUID } from "node:crypto";
import type { RedactOptions } from "@episodekit/redact";
import { stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import type { Run } from "@episodekit/sink";
import type { Backoff } from "@episodekit/utils";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import type { LoadOptions, SinkEntry } from "./load/index.ts";
import type { Warning } from "./warning.ts";

export interface MonitorOptions extends LoadOptions {
  /** What is left out is taken from the folder. A new run is an evaluation with a random id, named after it. */
  readonly run?: Partial<Run>;
  readonly sinks: readonly SinkEntry[];
  /** Holds the spool of this one run. Opening it again resumes. */
  readonly dir: string;
  /** False sends secrets as they are. */
  readonly redact?: false | RedactOptions;
  readonly backoff?: Backoff;
  /** When a call into a sink is aborted. 120,000 by default. Time-outs in a row double it, up to 8 times. */
  readonly timeoutMs?: number;
  /** How long to wait for a sink that makes no progress. 300,000 by default. */
  readonly deadlineMs?: number;
  /** How much of the spool one sink may keep from being trimmed. By default, half of the room on its disk. */
  readonly maxSpoolBytes?: number;
  /**
   * At that cap, `drop` (the default) drops episodes for the lagging sink. `wait` is for an input that can be read
   * again: `log` waits while the sink makes progress, and leaves it behind when it does not.
   */
  readonly whenFull?: "drop" | "wait";
  /** How many cores may check and redact episodes, up to 4. By default all but one, which is left to your program. */
  readonly cores?: number;
  /** Discards what the folder holds, and starts a new run. */
  readonly fresh?: boolean;
  /** Sends again what these sinks have set aside. */
  readonly retry?: boolean;
  /** By default, warnings go to stderr. */
  readonly onWarning?: (warning: Warning) => void;
}

export type Limits = Required<Pick<MonitorOptions, "deadlineMs" | "whenFull">> & Pick<MonitorOptions, "maxSpoolBytes">;

export function limitsOf({ deadlineMs = 300_000, maxSpoolBytes, whenFull = "drop" }: MonitorOptions): Limits {
  return { deadlineMs, maxSpoolBytes, whenFull };
}

const text = z.string("text that is not empty").min(1, "text that is not empty");
const texts = z.array(z.string("text"), "a list of texts");
// Not `z.number`, which refuses `Infinity`.
const positive = z.custom((value) => typeof value === "number" && value > 0, "a number above 0");
const duration = z.custom((value) => typeof value === "number" && value >= 0, "a number, 0 or more");
const oneOf = (...choices: [string, ...string[]]) => z.enum(choices, choices.join(" or "));

/** Each message says what was expected. */
const optionsSchema = z.object({
  dir: text,
  sinks: z.array(z.unknown(), "a list"),
  run: z
    .object({ id: text, name: text, kind: oneOf("train", "eval"), environments: texts }, "an object")
    .partial()
    .optional(),
  redact: z
    .custom<RedactOptions>((value) => value !== null, "false or an object")
    .refine((redact) => typeof redact?.secrets !== "string", { path: ["secrets"], error: "a list" })
    .optional(),
  backoff: z.object({ initialMs: duration, maxMs: duration }, "an object").partial().optional(),
  timeoutMs: positive.optional(),
  deadlineMs: duration.optional(),
  maxSpoolBytes: positive.optional(),
  cores: z.int("a whole number from 1").min(1, "a whole number from 1").optional(),
  whenFull: oneOf("drop", "wait").optional(),
});

/** Throws with every problem at once. The sinks' own are found when they are loaded. */
export function checkOptions(options: MonitorOptions): void {
  const { error } = optionsSchema.safeParse(options);
  if (!error) return;
  const message = error.issues.map(({ path, message }) => `${path.join(".")}: expected ${message}`).join("\n");
  throw Object.assign(new TypeError(message), { code: "ERR_MONITOR_CONFIG" });
}

const OTHER_OPTIONS = ["fresh", "retry", "onWarning", "cwd", "builtins"];
const RUN_FIELDS: Record<keyof Run, true> = {
  id: true,
  kind: true,
  name: true,
  model: true,
  environments: true,
  config: true,
};
const REDACT_OPTIONS: Record<keyof RedactOptions, true> = {
  secrets: true,
  keys: true,
  env: true,
  configs: true,
  home: true,
  hook: true,
};

/** A warning's text for each member of `createMonitor`'s options that nothing reads. */
export function unknownMonitorOptions(options: MonitorOptions): string[] {
  const bareSecrets = Symbol.iterator in Object(options.redact);
  return [
    ...(bareSecrets ? ["redact is not an object, so it is ignored. Give your secrets as redact: { secrets }."] : []),
    ...unknownOptions("createMonitor", options, [...Object.keys(optionsSchema.shape), ...OTHER_OPTIONS]),
    ...unknownOptions("run", options.run, Object.keys(RUN_FIELDS)),
    ...unknownOptions("redact", options.redact, Object.keys(REDACT_OPTIONS)),
    ...unknownOptions("backoff", options.backoff, ["initialMs", "maxMs"]),
  ];
}

/** A warning's text for each member of `options` that is set and not `known`. It quotes no value. */
export function unknownOptions(owner: string, options: unknown, known: readonly string[]): string[] {
  return Object.entries(isRecord(options) ? options : {})
    .filter(([name, value]) => value !== undefined && !known.includes(name))
    .map(([name]) => `${owner} has no option ${name}, so it is ignored. Its options are ${known.join(", ")}.`);
}

/** The run as it is stored: what the caller says of it, over what the folder does. */
export function describeRun(given: Partial<Run>, stored: Run | undefined, dir: string): Run {
  const id = given.id ?? stored?.id ?? randomUUID();
  if (stored && stored.id !== id) {
    const message = `${dir} holds the run ${stored.id}, not ${id}. Give each run a folder of its own.`;
    throw Object.assign(new Error(message), { code: "ERR_MONITOR_CONFIG" });
  }
  const run: Run = {
    id,
    kind: given.kind ?? stored?.kind ?? "eval",
    name: given.name ?? stored?.name ?? id,
    model: given.model ?? stored?.model,
    environments: given.environments ?? stored?.environments ?? [],
    config: given.config ?? stored?.config,
  };
  return parseExact(stringifyExact(run)) as Run;
}
