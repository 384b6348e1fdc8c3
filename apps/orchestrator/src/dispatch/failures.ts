import { randomUUID } from "node:crypto";
import { lastError, numTurns } from "@episodekit/aggregates";
import { type Episode, patch, type RecordedError, type Task, type Trace, toEpisode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";

/** The episode for a request that threw or was refused. */
export function failedEpisode(envName: string, task: Task, thrown: unknown): Episode {
  const { name = "Error", stack } = thrown instanceof Error ? thrown : {};
  const errors = [{ type: name, message: errorMessage(thrown), traceback: stack }];
  return toEpisode({ id: randomUUID().replaceAll("-", ""), env: { id: envName }, task, ok: false, errors });
}

/** Fails an episode that answers another task than the one sent, and gives one that names none its task. */
export function checkTask(episode: Episode, task: Task): Episode {
  const { key, hash } = episode.task;
  if (key == null && hash == null) return patch(episode, { task });
  if ((key ?? task.key) === task.key && (hash ?? task.hash) === task.hash) return episode;
  const message = `Task ${task.key} (hash ${task.hash}) was sent, and ${key} (hash ${hash}) came back. Export the tasks again.`;
  // It takes the task that was sent, so that it is counted against that one.
  return withError(patch(episode, { task }), { type: "TaskMismatch", message });
}

/** Makes `ok` mean "fit to learn from", on the episode and on each trace. The order of the rules matters. */
export function markFailures(episode: Episode): Episode {
  if (!episode.ok) {
    const error = lastError(episode) ?? { type: "EpisodeFailed", message: "Another trace of the episode failed." };
    return patch(episode, { traces: episode.traces.map((trace) => (trace.ok ? withError(trace, error) : trace)) });
  }
  if (episode.traces.length === 0) {
    return withError(episode, { type: "EmptyEpisode", message: "The environment ran no agent." });
  }
  const isEmpty = (trace: Trace) => trace.ok && numTurns(trace) === 0;
  if (!episode.traces.some(isEmpty)) return episode;
  const error = { type: "EmptyTrajectory", message: "The model gave this agent no reply." };
  const traces = episode.traces.map((trace) => (isEmpty(trace) ? withError(trace, error) : trace));
  return patch(episode, { ok: false, traces });
}

function withError<T extends Episode | Trace>(subject: T, error: RecordedError): T {
  return patch<Episode | Trace>(subject, { ok: false, errors: [...subject.errors, error] }) as T;
}

/** The errors that failed an episode, its traces' first: an environment's own is often a consequence. */
export function causes(episode: Episode): RecordedError[] {
  const failed = [...episode.traces, episode].filter((subject) => !subject.ok);
  return failed.flatMap((subject) => lastError(subject) ?? []).filter(({ type }) => type !== "EpisodeFailed");
}

/** Whether an HTTP status, or the lack of one, says that the same request may succeed later. */
export function isTransientStatus(status: number | null | undefined): boolean {
  return status == null || status >= 500 || [408, 409, 429].includes(status);
}

export const SERVER_LOST = "EnvServerLost";

/** Whether an error is the infrastructure's, and says nothing about the model or the task. */
export function isTransient({ type, status_code }: RecordedError): boolean {
  return type === SERVER_LOST || (type === "ProviderError" && isTransientStatus(status_code));
}
