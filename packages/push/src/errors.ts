import { errorMessage } from "@episodekit/utils";

/**
 * Nothing was started, because of bad configuration, a path that holds no run, or a state folder that is in use.
 * The message names the remedy.
 */
export class PushConfigError extends Error {
  override readonly name = "PushConfigError";
  readonly code = "ERR_PUSH_CONFIG";
}

/** Runs a step that comes before any work, so that whatever it throws is a `PushConfigError`. */
export async function beforeWork<T>(step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    throw new PushConfigError(errorMessage(cause), { cause });
  }
}
