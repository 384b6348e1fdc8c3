import { isUtf8 } from "node:buffer";
import { type Episode, parseEpisode, type RecordContext } from "@episodekit/schema";
import { decodeUtf8 } from "../bytes/utf8.ts";
import { Framer } from "../framing/frames.ts";
import { problemAt, type RawRecord } from "../records.ts";
import type { RunFile } from "../runs/layout.ts";
import type { ProblemItem, ReadOptions } from "../types.ts";
import { isObject, tryParse } from "../values.ts";

/** One record as an episode. It is the whole episode unless its writer spread that over several records. */
export interface Part {
  readonly type: "part";
  readonly episode: Episode;
  readonly generation: string;
  readonly record: RawRecord;
}

/** Notes what the schema counted for one record, or repeats what it counted when the record was first read. */
class Occurrences extends Map<string, number> {
  before: number | undefined;
  repeating = false;
  readonly #counts: Map<string, number>;

  constructor(counts: Map<string, number>) {
    super();
    this.#counts = counts;
  }

  override get(content: string): number {
    if (!this.repeating) this.before = this.#counts.get(content) ?? 0;
    return this.before ?? 0;
  }

  override set(content: string, count: number): this {
    if (!this.repeating) this.#counts.set(content, count);
    return this;
  }
}

/** Parses the records of one run. It counts identical rows across the files, so that no two get the same id. */
export class Parser {
  readonly #context: RecordContext;
  readonly #exact: boolean | undefined;
  readonly #occurrences: Occurrences;

  constructor(context: RecordContext, { exact, occurrences = new Map() }: ReadOptions) {
    this.#occurrences = new Occurrences(occurrences);
    this.#context = context;
    this.#exact = exact;
  }

  /** One result, or several if the line held several records. */
  parse(record: RawRecord): (Part | ProblemItem)[] {
    const result = this.parseOne(record);
    if (result.type === "part" || !result.message.startsWith("not valid JSON")) return [result];
    return unglue(record)?.map((piece) => this.parseOne(piece)) ?? [result];
  }

  parseOne(record: RawRecord): Part | ProblemItem {
    const unreadable = faultOf(record);
    if (unreadable) return unreadable;

    const occurrences = this.#occurrences;
    occurrences.before = record.before;
    occurrences.repeating = record.before !== undefined;
    const context = this.#contextOf(record.file);
    const result = parseEpisode(decodeUtf8(record.bytes), { exact: this.#exact, occurrences, context });
    if (result.ok) {
      const { before } = occurrences;
      const counted = before === undefined ? record : { ...record, before };
      return { type: "part", episode: result.episode, generation: result.generation, record: counted };
    }
    const torn = record.last && result.problem.message.startsWith("not valid JSON");
    const message = torn ? `${result.problem.message} (the file ends inside this record)` : result.problem.message;
    return problemAt(record, message, result.problem.path);
  }

  #contextOf({ kind, step, runId }: RunFile): RecordContext {
    return kind === undefined && step === undefined ? this.#context : { runId, ...this.#context, kind, step };
  }
}

/** Why a record's bytes cannot be taken as text, if they cannot. */
export function faultOf(record: RawRecord): ProblemItem | undefined {
  if (record.fault) return problemAt(record, record.fault);
  if (isUtf8(record.bytes)) return undefined;
  const again = Buffer.from(record.bytes.toString());
  const differs = record.bytes.findIndex((byte, index) => byte !== again[index]);
  const place = differs < 0 ? record.bytes.length : differs + 1;
  const cause = record.last
    ? "the file is cut short, or in another encoding"
    : "if it has another encoding, save it as UTF-8";
  return problemAt(record, `not valid UTF-8 at byte ${place} of the record: ${cause}`);
}

/** The records of a line that holds several, as `cat` makes of files that lack their last line end. */
function unglue(record: RawRecord): RawRecord[] | undefined {
  const framer = new Framer({ maxRecordBytes: record.bytes.length, start: record, thorough: true });
  const frames = [...framer.push(record.bytes), ...framer.end()];
  if (frames.length < 2 || !frames.every((frame) => isObject(tryParse(frame.bytes)))) return undefined;
  return frames.map(({ bytes, offset }) => ({ ...record, bytes, offset }));
}
