import { RunTally } from "@episodekit/aggregates";
import type { RedactionReport } from "@episodekit/redact";
import { describeProblem, parseEpisode, stringifyEpisode } from "@episodekit/schema";
import type { ContentDigest, NewEpisode } from "../spool/contract.ts";
import { contentDigest } from "./content-digest.ts";
import type { GuardedRedactor } from "./guarded-redactor.ts";

/** An episode that is valid, redacted and encoded. */
export interface Prepared extends Pick<NewEpisode, "id" | "line" | "tally"> {
  /** The digest of the episode before redaction, so that other settings do not make it another episode. */
  readonly digest: ContentDigest;
  /** What was taken out of this episode. Absent if nothing was. */
  readonly replaced?: RedactionReport;
}

export interface PrepareOptions {
  readonly redactor: GuardedRedactor | undefined;
  /** Counts the records without an id, from which their ids derive. */
  readonly occurrences: Map<string, number>;
  readonly skipHook?: boolean;
}

/** An episode that redaction changes must be read with all its spellings, and the next one is likely to be alike. */
let lastWasRedacted = false;

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * Validates, redacts and tallies one episode, on any thread. It is given as JSON in UTF-8 with a final `\n`, and comes
 * back as that very line if nothing had to change. Throws if it cannot be accepted.
 */
export function prepare(line: Uint8Array, { redactor, occurrences, skipHook }: PrepareOptions): Prepared {
  const given = decoder.decode(line.subarray(0, -1));
  const hook = redactor?.hookId === undefined || skipHook ? undefined : redactor.hook;
  const read = (record: string, lineOnly: boolean) => {
    const parsed = parseEpisode(record, { occurrences, lineOnly });
    if (!parsed.ok) throw new TypeError(describeProblem(parsed.problem));
    const redacted = redactor?.episode(parsed.episode) ?? parsed.episode;
    return { original: parsed.episode, redacted, report: redactor?.takeReport() };
  };
  const lineOnly = !hook && !lastWasRedacted;
  let { original, redacted, report } = read(given, lineOnly);
  lastWasRedacted = redacted !== original;
  // The first reading's own line is read again, since it holds any ids that were derived.
  if (lineOnly && lastWasRedacted) ({ original, redacted, report } = read(stringifyEpisode(original), false));
  const episode = hook?.(redacted) ?? redacted;
  const json = stringifyEpisode(episode);
  const prepared = {
    id: episode.id,
    digest: contentDigest(original),
    line: json === given ? line : Buffer.from(`${json}\n`),
    tally: new RunTally().add(episode).toJSON(),
  };
  return redacted === original ? prepared : { ...prepared, replaced: report };
}
