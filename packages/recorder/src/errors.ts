import type { RecordedError } from "@episodekit/schema";

/** Whatever was thrown, as an episode records it. `type` says whose fault it was, such as `EnvError`. */
export function recordedError(type: string, thrown: unknown): RecordedError {
  return { type, message: describeError(thrown), traceback: thrown instanceof Error ? thrown.stack : undefined };
}

/** An error's message, and that of its cause: `fetch` keeps the useful part there. */
export function describeError(thrown: unknown): string {
  if (!(thrown instanceof Error)) return describeValue(thrown);
  const message = thrown.name === "Error" ? thrown.message : `${thrown.name}: ${thrown.message}`;
  return thrown.cause instanceof Error ? `${message} (${thrown.cause.message})` : message;
}

function describeValue(value: unknown): string {
  try {
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  } catch {
    return "a value that cannot be shown";
  }
}
