import { isUtf8 } from "node:buffer";
import {
  type Episode,
  type ParseResult,
  parseEpisode,
  type RecordContext,
  type RecordProblem,
} from "@episodekit/schema";
import { scanEpisode } from "@episodekit/schema/internal";
import { otherToolOfRecord } from "../other-tools.ts";
import { faultProblem, problemAt, type RawRecord } from "../records.ts";
import type { ProblemItem, ReadOptions } from "../types.ts";
import { tryParse } from "../values.ts";
import type { PerTokenField } from "./annotations.ts";
import { splitLine } from "./split-line.ts";

/** One record as an episode. It is the whole episode unless its writer spread that over several records. */
export interface ParsedRecord {
  readonly type: "part";
  readonly episode: Episode;
  readonly generation: string;
  readonly record: RawRecord;
  readonly nonFinite?: number | undefined;
  /** The hash that its ids were derived from, if it had none of its own. */
  readonly contentHash?: string | undefined;
  /** Under `keepJson`: the record needs nothing from its run to be read, and `episode` is only scanned. */
  readonly standsAlone?: boolean;
}

type Accepted = Extract<ParseResult, { ok: true }>;

function parsed({ episode, generation, nonFinite }: Accepted, record: RawRecord, contentHash?: string): ParsedRecord {
  return {
    type: "part",
    episode,
    generation: record.file.conversion?.source.name ?? generation,
    record,
    nonFinite,
    contentHash,
  };
}

function refused(record: RawRecord, problem: RecordProblem): ProblemItem {
  const looksLike = problem.code === "not-an-episode" ? otherToolOfRecord(tryParse(record.bytes)) : undefined;
  if (looksLike) {
    return problemAt(record, { code: problem.code, looksLike, message: `not an episode: it looks like ${looksLike}` });
  }
  if (!record.last || problem.code !== "invalid-json") return problemAt(record, problem);
  return problemAt(record, { code: "cut-short", message: `${problem.message} (the file ends inside this record)` });
}

const MAY_LACK_LINE_END = new Set<ProblemItem["code"]>(["invalid-json", "cut-short", "invalid-encoding"]);

const lacksId = ({ id, traces }: Episode) => id === "" || traces.some((trace) => trace.id === "");

export interface ParserOptions extends Pick<ReadOptions, "exact" | "occurrences" | "keepJson"> {
  /** Decodes messages and token lists only if they are read. Such an episode is good for figures, and not to keep. */
  readonly lazy?: boolean;
  /** With `lazy`, false leaves an id that was not written as "". Deriving it costs more than reading the record. */
  readonly deriveIds?: boolean;
  /** With `lazy`, decodes messages at once, which is quicker for a caller that reads them all. */
  readonly readsMessages?: boolean | undefined;
  /** Which of an annotation's lists of token values are put on the nodes. By default all. That decodes the nodes. */
  readonly perToken?: readonly PerTokenField[] | undefined;
}

/** Parses the records of one run. It counts identical rows across the files, so that no two get the same id. */
export class Parser {
  readonly lazy: boolean;
  readonly perToken: ParserOptions["perToken"];
  readonly #context: RecordContext;
  readonly #exact: boolean | undefined;
  readonly #occurrences: Map<string, number>;
  readonly #deriveIds: boolean;
  readonly #readsMessages: boolean | undefined;
  /** It ends with the first record that does not stand alone, since scanning its like would be wasted. */
  #keepsJson: boolean;

  constructor(context: RecordContext, options: ParserOptions) {
    const { lazy = false, exact = !lazy, deriveIds = true, occurrences = new Map() } = options;
    this.#deriveIds = deriveIds;
    this.#readsMessages = options.readsMessages;
    this.#keepsJson = options.keepJson ?? false;
    this.lazy = lazy;
    this.perToken = options.perToken;
    this.#occurrences = occurrences;
    this.#context = context;
    this.#exact = exact;
  }

  /** One result, or several if the line held several records. */
  parse(record: RawRecord): (ParsedRecord | ProblemItem)[] {
    const result = this.parseOne(record);
    if (result.type === "part" || !MAY_LACK_LINE_END.has(result.code)) return [result];
    return splitLine(record)?.map((piece) => this.parseOne(piece)) ?? [result];
  }

  parseOne(record: RawRecord): ParsedRecord | ProblemItem {
    const unreadable = faultOf(record);
    if (unreadable) return unreadable;
    if (!this.lazy) return (this.#keepsJson && this.#scanAlone(record)) || this.#parseText(record);
    const scanned = scanEpisode(record.bytes, this.#contextOf(record), this.#readsMessages);
    if (!scanned.ok) return refused(record, scanned.problem);
    return this.#deriveIds && lacksId(scanned.episode) ? this.#parseText(record) : parsed(scanned, record);
  }

  #scanAlone(record: RawRecord): ParsedRecord | undefined {
    const scanned = scanEpisode(record.bytes, this.#contextOf(record));
    if (!scanned.ok) return undefined;
    this.#keepsJson = scanned.adapters.length === 0 && !lacksId(scanned.episode);
    return this.#keepsJson ? { ...parsed(scanned, record), standsAlone: true } : undefined;
  }

  /** A part that was only scanned, read exactly after all, since other records add to it. */
  inFull(part: ParsedRecord): ParsedRecord {
    if (!part.standsAlone) return part;
    this.#keepsJson = false;
    return this.#parseText(part.record) as ParsedRecord;
  }

  #parseText(record: RawRecord): ParsedRecord | ProblemItem {
    const text = record.bytes.toString();
    const occurrences = new Map<string, number>();
    const options = { exact: this.#exact, occurrences, context: this.#contextOf(record) };
    const result = parseEpisode(text, options);
    if (!result.ok) return refused(record, result.problem);

    const [contentHash] = occurrences.keys();
    if (contentHash === undefined) return parsed(result, record);
    const before = record.before ?? this.#occurrences.get(contentHash) ?? 0;
    if (record.before === undefined) this.#occurrences.set(contentHash, before + 1);
    // The ids just derived are those of a first occurrence. A repeat is parsed again, with its count.
    occurrences.set(contentHash, before);
    const counted = before === 0 ? result : (parseEpisode(text, options) as Accepted);
    return parsed(counted, Object.assign({}, record, { before }), contentHash);
  }

  #contextOf({ file: { kind, step, runId }, taskIndex }: RawRecord): RecordContext {
    const context = kind === undefined && step === undefined ? this.#context : { runId, ...this.#context, kind, step };
    return taskIndex === undefined ? context : { ...context, taskIndex };
  }
}

/** Why a record's bytes cannot be taken as text, if they cannot. */
export function faultOf(record: RawRecord): ProblemItem | undefined {
  if (record.fault) return faultProblem(record);
  if (isUtf8(record.bytes)) return undefined;
  const again = Buffer.from(record.bytes.toString());
  const differs = record.bytes.findIndex((byte, index) => byte !== again[index]);
  const place = differs < 0 ? record.bytes.length : differs + 1;
  const cause = record.last
    ? "the file is cut short, or in another encoding"
    : "if it has another encoding, save it as UTF-8";
  return problemAt(record, {
    code: record.last ? "cut-short" : "invalid-encoding",
    message: `not valid UTF-8 at byte ${place} of the record: ${cause}`,
  });
}
