export const EXIT = { done: 0, incomplete: 1, cannotStart: 2, interrupted: 130 } as const;

/** The command could not start: bad usage, bad configuration, no key, no such path. The message names the remedy. */
export class StartError extends Error {}

/** A library's `UsageError` counts too. It is known by its code, so that this file loads no library. */
export const isStartError = (error: unknown) =>
  error instanceof StartError || (error instanceof Error && "code" in error && error.code === "ERR_EPISODEKIT_USAGE");

/** Runs a step that comes before any work, so that whatever it throws means "could not start". */
export async function starting<T>(step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    throw new StartError(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}
