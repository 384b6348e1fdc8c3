import { MAX_REQUEST_BYTES, SampleBuilder } from "@episodekit/samples";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import type { Format } from "./format.ts";
import { encodeLines } from "./lines.ts";

/** Only an id and an index come before it in a sample, and inside a string the quote would be escaped. */
const FIRST_ROLLOUT = /(, ?"rollout_number": ?)1/;

/** A shorter row fits in a request whatever its number, and however Python spells it. */
const SURELY_FITS = MAX_REQUEST_BYTES / 8;

/** An episode's rows, written as the first attempt at its task, since a thread cannot know how many came before. */
interface Draft {
  readonly task: string;
  readonly rows: readonly string[];
  /** In place of a row that a few more digits might take over the limit: the episode's line, to write it from again. */
  readonly episode?: string;
}

export const samples: Format<Draft, string> = {
  rows:
    (settings, onNote) =>
    ({ episode }) => {
      const builder = new SampleBuilder({ rules: settings.rules, upstream: settings.upstream, onNote });
      const rows = builder.add(episode);
      const [task] = Object.keys(builder.toJSON().rollouts);
      if (task === undefined) return [];
      const large = rows.some((row) => row.whole && row.json.length > SURELY_FITS);
      return [
        large ? { task, rows: [], episode: stringifyEpisode(episode) } : { task, rows: rows.map((row) => row.json) },
      ];
    },

  async *choose(drafts, settings, onNote) {
    const attempts = new Map<string, number>();
    for await (const { task, rows, episode } of drafts) {
      const before = attempts.get(task) ?? 0;
      attempts.set(task, before + 1);
      for (const row of rows) yield row.replace(FIRST_ROLLOUT, (_, key) => `${key}${before + 1}`);
      if (episode === undefined) continue;
      const builder = SampleBuilder.from({ version: 1, rollouts: { [task]: before } }, { ...settings, onNote });
      for (const row of builder.add(toEpisode(episode))) yield row.json;
    }
  },

  encode: encodeLines,
};
