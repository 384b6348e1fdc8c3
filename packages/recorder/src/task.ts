import { patch, type Task, taskHash, toEpisode } from "@episodekit/schema";
import { toMessages } from "./dialects/chat/messages.ts";

export interface TaskOptions {
  /** The name of the task's class. The default is `Task`. */
  readonly type?: string;
  /** The task's stable identity. The default is the hash of its data. */
  readonly key?: string;
}

/**
 * A task as verifiers records it, with its defaults and its hash. `data` is any JSON object; its `prompt`, if it
 * has one, is text or a list of chat messages. Throws if a field that verifiers declares has the wrong type.
 */
export function toTask(data: object, { type = "Task", key }: TaskOptions = {}): Task {
  const given: { prompt?: unknown } = data;
  const stored = Array.isArray(given.prompt) ? patch(given, { prompt: toMessages(given.prompt) }) : given;
  const { task } = toEpisode({ id: "task", task: { type, data: stored } });
  const hash = taskHash(task.data);
  return Object.freeze(patch(task, { key: key ?? hash, hash }));
}

/** Takes a task that `toTask` or verifiers made as it is, and anything else as a task's data. */
export function asTask(task: object): Task {
  const isRecorded = "type" in task && "data" in task && "hash" in task;
  return isRecorded ? toEpisode({ id: "task", task }).task : toTask(task);
}
