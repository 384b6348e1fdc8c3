import { crc32 } from "node:zlib";
import { createRedactor, type RedactOptions, type Redactor } from "@episodekit/redact";
import type { Episode } from "@episodekit/schema";
import { copyError, failSafe } from "../warning.ts";

export interface GuardedRedactor extends Omit<Redactor, "report"> {
  /** Runs the user's hook, which `episode` does not. */
  hook(episode: Episode): Episode;
  /** Tells the hook from another, by its source text. Undefined if there is none. */
  readonly hookId: number | undefined;
}

/**
 * A redactor whose failures show no secret. An error may quote what was being redacted, so only its name is passed on.
 * The user's hook sees redacted episodes, so its errors are passed on whole.
 */
export function createGuardedRedactor({ hook, ...options }: RedactOptions): GuardedRedactor {
  const redactor = guard(() => createRedactor(options));
  return {
    episode: (episode) => guard(() => redactor.episode(episode)),
    config: (config) => guard(() => redactor.config(config)),
    metrics: (values) => guard(() => redactor.metrics(values)),
    text: failSafe(redactor.text),
    takeReport: redactor.takeReport,
    hookId: hook && crc32(String(hook)),
    hook(episode) {
      const result = hook ? hook(episode) : episode;
      if (result?.id === episode.id && Array.isArray(result.traces)) return result;
      throw new TypeError("the redaction hook must return the episode, or a changed copy with the same id");
    },
  };
}

function guard<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`redaction failed (${copyError(error).name})`);
  }
}
