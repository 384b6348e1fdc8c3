import { isRawObject, membersOf, merge, type RawObject } from "../exact/raw.ts";
import type { Adapter } from "./adapter.ts";
import { runInfo } from "./run-info.ts";
import { isOk } from "./trace-ok.ts";

export function isBareTrace({ traces, task, nodes, agent, rewards }: RawObject): boolean {
  if (traces !== undefined) return false;
  if (isRawObject(task) && Array.isArray(nodes)) return true;
  // Other tools have a `task` and an `agent` too, so without nodes the task must be in our shape.
  if (isRawObject(task)) return "type" in task && "data" in task && (isRawObject(agent) || isRawObject(rewards));
  return Array.isArray(nodes) && isRawObject(membersOf(nodes[0]).message);
}

/** Before 0.2.0 a task's data stood directly in `task`. */
const wrapTask = (task: unknown) =>
  isRawObject(task) && !("type" in task && "data" in task) ? { type: "Task", data: task } : task;

/** The episode of one trace that was saved without an envelope. */
export function envelope(bare: RawObject, fields: RawObject): RawObject {
  const trace = merge(bare, { task: wrapTask(bare.task), ok: isOk(bare) });
  return merge(fields, { ok: trace.ok, traces: [trace] });
}

/** verifiers 0.2 wrote one trace a line. A trace that names its own run leaves that to `traceRun`. */
export const bareTrace: Adapter = {
  id: "bare-trace",
  applies: isBareTrace,
  generation: (trace) => (trace.calls == null ? "trace-0.2.0" : "trace-0.2.1"),
  upgrade: (trace, context) =>
    envelope(trace, { env: { id: context.env }, run: trace.run == null ? runInfo({}, context) : undefined }),
};
