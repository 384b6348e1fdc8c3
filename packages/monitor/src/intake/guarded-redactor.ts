import { createRedactor, type RedactOptions, type Redactor } from "@episodekit/redact";
import type { Episode } from "@episodekit/schema";
import { copyError, failSafe } from "../warning.ts";

/**
 * A redactor whose failures show no secret. An error may quote what was being redacted, so only its name is passed on.
 * The user's hook sees redacted episodes, so its errors are passed on whole.
 */
export function createGuardedRedactor(keys: readonly string[], { hook, ...options }: RedactOptions): Redactor {
  let reachedHook = false;
  function guard<T>(work: () => T): T {
    reachedHook = false;
    try {
      return work();
    } catch (error) {
      throw reachedHook ? error : new Error(`redaction failed (${copyError(error).name})`);
    }
  }
  const notingHook = (episode: Episode) => {
    reachedHook = true;
    return hook ? hook(episode) : episode;
  };
  // Programs in JavaScript also pass a `Set`.
  const secrets = [...(options.secrets ?? [])];
  const redactor = guard(() =>
    createRedactor({ ...options, keys: [...keys, ...(options.keys ?? [])], secrets, hook: hook && notingHook }),
  );
  return {
    ...redactor,
    episode: (episode) => guard(() => redactor.episode(episode)),
    config: (config) => guard(() => redactor.config(config)),
    text: failSafe(redactor.text),
  };
}
