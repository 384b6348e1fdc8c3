import { setImmediate } from "node:timers/promises";
import { type EpisodeSpans, episodeSpans } from "@episodekit/samples/internal";
import type { EpisodeBatch, OpenContext } from "@episodekit/sink";
import * as z from "zod";

/** The options that say what goes into spans. */
export const projectionOptions = {
  /** Sends prompts, replies, tools and their results. */
  messages: z.boolean().default(false),
  /** Longer text is cut, and a longer image is left out. */
  maxTextChars: z.int().min(1).default(100_000),
  /** The spans' `gen_ai.provider.name`. The default comes from each agent's `base_url`. */
  provider: z.string().min(1).optional(),
  /** The most bytes of spans in a request, before compression. A longer span travels alone. */
  maxRequestBytes: z.int().min(1).default(1_000_000),
};

export type ProjectionSettings = z.output<z.ZodObject<typeof projectionOptions>>;

/** Turns batches into spans, and warns the first time that text is cut. */
export function projector({ run, options, warn }: Pick<OpenContext<ProjectionSettings>, "run" | "options" | "warn">) {
  const { provider, maxTextChars } = options;
  const messages = options.messages ? { maxChars: maxTextChars } : undefined;
  let warned = false;

  return async ({ episodes, kind, step }: EpisodeBatch, place: { fallbackTime: number; idScope?: string }) => {
    const traces: EpisodeSpans[] = [];
    for (const episode of episodes) {
      traces.push(episodeSpans(episode, { run, kind, step, provider, messages, ...place }));
      // This is the caller's event loop too.
      await setImmediate();
    }
    const cut = warned ? undefined : traces.find(({ shortened }) => shortened);
    if (cut) {
      warned = true;
      const what = `text over ${maxTextChars} characters is cut and marked, first in episode ${cut.episodeId}`;
      warn?.(`${what}. Raise maxTextChars to keep it`);
    }
    return traces;
  };
}
