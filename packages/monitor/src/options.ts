import { randomUUID } from "node:crypto";
import { parseExact, stringifyExact } from "@episodekit/schema";
import type { Run } from "@episodekit/sink";
import type { Backoff } from "./delivery/failure.ts";
import type { LoadOptions, SinkEntry } from "./load/index.ts";
import type { RedactOptions } from "./redact/index.ts";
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
  /** How much of the spool one sink may keep from being trimmed. 2 GiB by default. */
  readonly maxSpoolBytes?: number;
  /**
   * At that cap, `drop` (the default) drops episodes for the lagging sink. `wait` is for an input that can be read
   * again: `log` waits while the sink makes progress, and leaves it behind when it does not.
   */
  readonly whenFull?: "drop" | "wait";
  /** Discards what the folder holds, and starts a new run. */
  readonly fresh?: boolean;
  /** Sends again what these sinks have set aside. */
  readonly retry?: boolean;
  /** By default, warnings go to stderr. */
  readonly onWarning?: (warning: Warning) => void;
}

export type Limits = Required<Pick<MonitorOptions, "deadlineMs" | "maxSpoolBytes" | "whenFull">>;

export function limitsOf({ deadlineMs = 300_000, maxSpoolBytes = 2 ** 31, whenFull = "drop" }: MonitorOptions): Limits {
  return { deadlineMs, maxSpoolBytes, whenFull };
}

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const TEXT: Rule = ["text that is not empty", (value) => typeof value === "string" && value !== ""];
const LIST: Rule = ["a list", Array.isArray];
const TEXTS: Rule = ["a list of texts", (value) => Array.isArray(value) && value.every((x) => typeof x === "string")];
const POSITIVE: Rule = ["a number above 0", (value) => typeof value === "number" && value > 0];
const DURATION: Rule = ["a number, 0 or more", (value) => typeof value === "number" && value >= 0];
const oneOf = (...choices: string[]): Rule => [choices.join(" or "), (value) => choices.includes(value as string)];

/** Throws with every problem at once. The sinks' own are found when they are loaded. */
export function checkOptions({ run, backoff, ...options }: MonitorOptions): void {
  const checks: [path: string, value: unknown, Rule][] = [
    ["dir", options.dir ?? null, TEXT],
    ["sinks", options.sinks ?? null, LIST],
    ["run.id", run?.id, TEXT],
    ["run.name", run?.name, TEXT],
    ["run.kind", run?.kind, oneOf("train", "eval")],
    ["run.environments", run?.environments, TEXTS],
    ["backoff.initialMs", backoff?.initialMs, DURATION],
    ["backoff.maxMs", backoff?.maxMs, DURATION],
    ["timeoutMs", options.timeoutMs, POSITIVE],
    ["deadlineMs", options.deadlineMs, DURATION],
    ["maxSpoolBytes", options.maxSpoolBytes, POSITIVE],
    ["whenFull", options.whenFull, oneOf("drop", "wait")],
  ];
  const failed = checks.filter(([, value, [, holds]]) => value !== undefined && !holds(value));
  if (failed.length === 0) return;
  const message = failed.map(([path, , [expected]]) => `${path}: expected ${expected}`).join("\n");
  throw Object.assign(new TypeError(message), { code: "ERR_MONITOR_CONFIG" });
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
