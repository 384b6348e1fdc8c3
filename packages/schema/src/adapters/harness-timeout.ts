import { isRawObject, membersOf } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

/** A task's limit on its agent was called `harness`. Data with a stored hash must stay as it is. */
export const harnessTimeout = onEachTrace({
  id: "harness-timeout",
  applies({ task }) {
    if (!isRawObject(task) || task.hash != null) return false;
    const { timeout } = membersOf(task.data);
    return isRawObject(timeout) && "harness" in timeout && timeout.agent == null;
  },
  upgrade(trace) {
    const task = membersOf(trace.task);
    const data = membersOf(task.data);
    const { harness, ...timeout } = membersOf(data.timeout);
    return { ...trace, task: { ...task, data: { ...data, timeout: { ...timeout, agent: harness } } } };
  },
});
