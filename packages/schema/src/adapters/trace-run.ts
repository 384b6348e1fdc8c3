import { mapList } from "@episodekit/utils";
import { isRawObject, isSame, membersOf, merge, type RawObject, withoutNulls } from "../exact/raw.ts";
import { keep } from "../legacy.ts";
import type { Adapter, RecordContext } from "./adapter.ts";
import { runInfo } from "./run-info.ts";

const hasRun = (trace: unknown): trace is RawObject & { run: RawObject } =>
  isRawObject(trace) && isRawObject(trace.run);

/** Moves the traces' run to their episode. A trace keeps its own only where it says something more. */
export function liftRun(episode: RawObject, context: RecordContext, policyVersion?: unknown): RawObject {
  const traces = episode.traces as unknown[];
  const first = traces.find(hasRun)?.run ?? {};
  const run = isRawObject(first.work)
    ? first
    : runInfo({ id: first.id, name: first.name, step: first.step, kind: first.type, policyVersion }, context);
  const held = merge(run ?? {}, membersOf(run?.work));
  const isHeld = (own: RawObject) =>
    own === run || Object.entries(withoutNulls(own)).every(([key, value]) => isSame(value, held[key]));
  return merge(episode, {
    run,
    traces: mapList(traces, (trace) =>
      hasRun(trace) ? keep({ ...trace, run: undefined }, isHeld(trace.run) ? {} : { run: trace.run }) : trace,
    ),
  });
}

/** From verifiers 0.2.1 to 0.3.0 each trace named the run, as `{type, id, step}`. */
export const traceRun: Adapter = {
  id: "trace-run",
  applies: ({ run, traces }) => run == null && Array.isArray(traces) && traces.some(hasRun),
  upgrade: (episode, context) => liftRun(episode, context),
};
