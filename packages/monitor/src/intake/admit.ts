import { crc32 } from "node:zlib";
import { RunTally } from "@episodekit/aggregates";
import type { RedactionReport, Redactor } from "@episodekit/redact";
import { describeProblem, type Episode, parseEpisode, stringifyExact } from "@episodekit/schema";
import { GrowableArray, IdIndex } from "../disk/id-index.ts";
import type { NewEpisode, NewMetrics } from "../spool/contract.ts";
import { lineOf } from "../spool/line.ts";

export interface Admitted {
  readonly record: NewEpisode;
  /** What the record's line holds. */
  readonly episode: Episode;
}

/** Turns what a caller logs into records: checked, redacted and encoded. */
export class Admission {
  readonly #redactor: Redactor | undefined;
  readonly #keep: (line: Uint8Array) => string;
  readonly #occurrences = new Map<string, number>();
  readonly #seen = new IdIndex();
  readonly #checksums = new GrowableArray(Uint32Array);

  /** `keep` stores a line that no sink can be given, and says where. */
  constructor(redactor: Redactor | undefined, keep: (line: Uint8Array) => string) {
    this.#redactor = redactor;
    // The first record compiles the validator, which would hold the caller's loop for 40 ms in the middle of a step.
    parseEpisode({ traces: [] });
    this.#keep = keep;
  }

  get redaction(): RedactionReport | null {
    return this.#redactor?.report() ?? null;
  }

  /**
   * Returns undefined for an episode that is not `wanted`, and throws for one that cannot be accepted. It yields
   * between its steps, each of which takes milliseconds on a training episode.
   */
  *admit(
    value: unknown,
    label: Pick<NewEpisode, "kind" | "step">,
    wanted: (id: string) => boolean,
  ): Generator<undefined, Admitted | undefined> {
    // What the schema has read is frozen, and costs nothing to read again.
    const record = Object.isFrozen(value) ? value : stringifyExact(value);
    yield;
    const parsed = parseEpisode(record, { occurrences: this.#occurrences });
    if (!parsed.ok) throw new TypeError(describeProblem(parsed.problem));
    yield;
    const original = parsed.episode;
    const { id } = original;
    const originalLine = lineOf(original);
    const clashes = this.#clashes(id, originalLine);
    if (!clashes && !wanted(id)) return undefined;
    yield;

    const episode = this.#redactor?.episode(original) ?? original;
    const line = episode === original ? originalLine : lineOf(episode);
    if (clashes) throw new TypeError(`an earlier, different episode has this id. ${this.#keep(line)}`);
    const tally = new RunTally().add(episode).toJSON();
    return { record: { type: "episode", id, ...label, line, tally }, episode };
  }

  /** Whether a different episode had this id. Sinks deduplicate by id, so the second would be lost silently. */
  #clashes(id: string, line: Uint8Array): boolean {
    const known = this.#seen.size;
    const number = this.#seen.add(id);
    const checksum = crc32(line);
    if (number === known) this.#checksums.set(number, checksum);
    return this.#checksums.get(number) !== checksum;
  }
}

/** Keeps the finite numbers, and names what it left out. */
export function admitMetrics(given: object, label: Omit<NewMetrics, "type" | "values">) {
  const entries = Object.entries(given);
  const values = Object.fromEntries(entries.filter(([, value]) => Number.isFinite(value)));
  const record: NewMetrics = { type: "metrics", ...label, values };
  return { record, leftOut: entries.map(([name]) => name).filter((name) => !Object.hasOwn(values, name)) };
}
