import type { RecordedError } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";

/** Whatever was thrown, as an episode records it. `type` says whose fault it was, such as `EnvError`. */
export function recordedError(type: string, thrown: unknown): RecordedError {
  return { type, message: describeError(thrown), traceback: thrown instanceof Error ? thrown.stack : undefined };
}

/** An error's message under the name of its class, or a thrown object as JSON. */
export function describeError(thrown: unknown): string {
  if (thrown instanceof Error) return (thrown.name === "Error" ? "" : `${thrown.name}: `) + errorMessage(thrown);
  try {
    return typeof thrown === "object" ? JSON.stringify(thrown) : errorMessage(thrown);
  } catch {
    return errorMessage(thrown);
  }
}
