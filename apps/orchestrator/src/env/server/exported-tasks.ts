import { describeProblem, patch, type Task, taskHash } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { parseWireEpisode } from "@episodekit/schema/msgpack";
import { errorMessage, isRecord } from "@episodekit/utils";

/**
 * Reads the lines that `export_tasks.py` writes. Gives each task as a record holds it, with its data as the
 * server needs it back: there a null is not the same as an absent field, nor `1.0` as `1`.
 */
export function parseTasks(text: string, source: string, limit: number): Map<Task, unknown> {
  const tasks = new Map<Task, unknown>();
  for (const [index, line] of text.split("\n").entries()) {
    if (tasks.size === limit) break;
    if (line.trim() === "") continue;
    try {
      const exported = parseExact(line);
      if (!isRecord(exported) || !isRecord(exported.data)) throw new Error('expected {"type": ..., "data": {...}}');
      const result = parseWireEpisode({ id: "task", task: exported });
      if (!result.ok) throw new Error(describeProblem(result.problem));
      const { task } = result.episode;
      // verifiers 0.3.0 has neither.
      const hash = task.hash ?? taskHash(task.data);
      tasks.set(patch(task, { key: task.key ?? hash, hash }), exported.data);
    } catch (cause) {
      throw new Error(`${source}:${index + 1}: ${errorMessage(cause)}`, { cause });
    }
  }
  return tasks;
}
