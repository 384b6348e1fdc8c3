import type { RawObject } from "../exact/raw.ts";
import type { RecordContext } from "./adapter.ts";
import { integer } from "./values.ts";

/** What an older record says of its run, as raw values. */
export interface RunFacts {
  readonly id?: unknown;
  readonly name?: unknown;
  readonly kind?: unknown;
  readonly step?: unknown;
  readonly policyVersion?: unknown;
}

/** An episode's `run`, if its id is known. Only training has steps, so a step makes it a training run. */
export function runInfo(facts: RunFacts, context: RecordContext): RawObject | undefined {
  const id = facts.id || context.runId;
  if (id === undefined) return undefined;
  const name = facts.name ?? context.runName;
  const step = facts.step ?? context.step;
  if (step === undefined) return { type: "eval", id, name };

  const version = integer(facts.policyVersion);
  const policy = version === undefined ? undefined : { start: version, end: version };
  return { type: "train", id, name, work: { type: facts.kind ?? context.kind ?? "train", step, policy } };
}
