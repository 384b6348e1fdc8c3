import { setMaxListeners } from "node:events";
import { type Episode, patch, type RecordedError } from "@episodekit/schema";
import type { RunContext } from "../context.ts";
import { namedError } from "../errors.ts";
import { backoffMs, sleep } from "../waiting.ts";
import { causes, checkTask, failedEpisode, isTransient, markFailures } from "./failures.ts";
import type { Group } from "./group.ts";

/** Runs one member of a group, again if the infrastructure failed it. Rejects only if `signal` aborts. */
export async function runEpisode(context: RunContext, group: Group, signal: AbortSignal): Promise<Episode> {
  const retried: RecordedError[] = [];
  for (;;) {
    const episode = markFailures(checkTask(await attempt(context, group, signal), group.task));
    const transient = causes(episode).find(isTransient);
    if (!transient || episode.is_timeout || retried.length >= context.config.max_retries) {
      return retried.length === 0 ? episode : patch(episode, { errors: [...retried, ...episode.errors] });
    }
    await sleep(context.clock, backoffMs(retried.length), signal);
    retried.push(transient);
  }
}

async function attempt({ clock, config }: RunContext, group: Group, signal: AbortSignal): Promise<Episode> {
  const { env, task, version } = group;
  // An env server whose worker has died stays healthy and never answers, so every attempt has a deadline.
  const deadline = new AbortController();
  const cancelTimer = clock.after(config.timeout_seconds * 1000, () => {
    deadline.abort(
      namedError("TimeoutError", `The episode took more than timeout_seconds (${config.timeout_seconds}).`),
    );
  });
  const either = AbortSignal.any([signal, deadline.signal]);
  // Every agent and every call of the episode may listen. Not 0, which makes `fetch` throw on Node 20.
  setMaxListeners(Number.POSITIVE_INFINITY, either);
  const episode = await env.environment
    .run({ task, model: env.model, cacheSalt: version?.toString() }, either)
    .catch((error) => failedEpisode(env.name, task, error))
    .finally(cancelTimer);
  return deadline.signal.aborted ? patch(episode, { is_timeout: true }) : episode;
}
