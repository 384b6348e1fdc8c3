import {
  type DigestOptions,
  digestEpisode,
  digestSignals,
  type EpisodeDigest,
  type EpisodeSignals,
  lastReply,
  summaryTrace,
} from "@episodekit/aggregates";
import { textFinder } from "@episodekit/aggregates/internal";
import type { EpisodeItem } from "@episodekit/reader";
import type { Episode } from "@episodekit/schema";
import type { Entry } from "../scan/block.ts";
import type { Job } from "../scan/job.ts";

const REPLY_LENGTH = 120;

export interface DigestSettings extends Omit<DigestOptions, "kind" | "step"> {
  /** Text to look for. Digests hold no messages, so this is the one filter that the job itself applies. */
  readonly text?: string | undefined;
  /** Also reads every message and token list, for a diagnosis. */
  readonly signals?: true | undefined;
}

/** What the index holds of an episode. */
export interface Digested {
  /** Null if the episode does not have the `text`. */
  readonly digest: EpisodeDigest | null;
  readonly traceIds: readonly string[];
  /** The start of its last reply. */
  readonly reply: string;
  /** With `text`, what stands around its first match. */
  readonly match?: string;
  readonly signals?: EpisodeSignals;
}

export function digestJob({ text, signals, ...options }: DigestSettings): Job<Digested> {
  const findText = text === undefined ? () => "" : textFinder(text);
  // One object serves every episode: a spread for each costs a twentieth of the scan.
  const placed: DigestOptions = options;
  return {
    compact: true,
    map({ episode, kind, step }) {
      const found = findText(episode);
      const summary = summaryTrace(episode);
      return {
        digest: found !== undefined ? digestEpisode(episode, Object.assign(placed, { kind, step })) : null,
        traceIds: episode.traces.map((trace) => trace.id),
        reply: summary ? lastReply(summary).slice(0, REPLY_LENGTH) : "",
        ...(found && { match: found }),
        ...(signals && { signals: digestSignals(episode) }),
      };
    },
  };
}

/** The reader's item for an episode that has been fetched from its entry's place. */
export function itemOf(file: string, entry: Entry<Digested>, episode: Episode): EpisodeItem {
  const { line, generation, location, value } = entry;
  const { kind = "eval", step } = value.digest ?? {};
  return {
    type: "episode",
    episode,
    file,
    line,
    kind,
    step: step ?? undefined,
    generation,
    location: JSON.stringify(location),
  };
}
