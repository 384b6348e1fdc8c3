import type { Episode } from "@episodekit/schema";
import * as z from "zod";
import { type EpisodeSpans, episodeSpans, type SpanOptions } from "./episode-spans.ts";

/** The options of a sink that say what goes into spans. */
export const spanOptions = {
  /** Sends prompts, replies, tools and their results. Changing it sends the run again. */
  messages: z.boolean().default(false),
  /** Longer text is cut and a longer image is left out, with a mark and a warning. */
  maxTextChars: z.int().min(1).default(100_000),
  /** The spans' `gen_ai.provider.name`. The default comes from each agent's `base_url`. */
  provider: z.string().min(1).optional(),
  /** The most bytes of spans in a request, before compression. A longer span travels alone. */
  maxRequestBytes: z.int().min(1).default(1_000_000),
};

export type SpanSettings = z.output<z.ZodObject<typeof spanOptions>>;

interface Context extends Pick<SpanOptions, "run"> {
  readonly options: SpanSettings;
  warn?(message: string): void;
}

/** Turns a batch into spans, an episode at a time, and warns the first time that text is cut. */
export function spanProjector({ run, options, warn }: Context) {
  const { provider, maxTextChars } = options;
  const messages = options.messages ? { maxChars: maxTextChars } : undefined;
  let warned = false;

  return function* (
    { episodes, kind, step }: Pick<SpanOptions, "kind" | "step"> & { readonly episodes: readonly Episode[] },
    place: Pick<SpanOptions, "fallbackTime" | "idScope">,
  ): Generator<EpisodeSpans> {
    for (const episode of episodes) {
      const projected = episodeSpans(episode, { run, kind, step, provider, messages, ...place });
      if (projected.shortened && !warned) {
        warned = true;
        const what = `text over ${maxTextChars} characters is cut and marked, first in episode ${episode.id}`;
        warn?.(`${what}. Raise maxTextChars to keep it`);
      }
      yield projected;
    }
  };
}
