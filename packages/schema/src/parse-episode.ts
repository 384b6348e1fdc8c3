import { errorMessage } from "@episodekit/utils";
import type { RecordContext } from "./adapters/adapter.ts";
import { isBareTrace } from "./adapters/bare-trace.ts";
import { adapt, modernGeneration, needsAdapter, type Origin } from "./adapters/chain.ts";
import { claimsToBeEpisode, describeNonRecord } from "./adapters/non-record.ts";
import { clearPlaceholderIds, withDerivedIds, withPlaceholderIds } from "./derived-ids.ts";
import { checkNesting } from "./exact/limits.ts";
import { parsePythonJson } from "./exact/parse.ts";
import { isRawObject, type RawObject } from "./exact/raw.ts";
import { intoRaw, recordSpellings } from "./exact/scan.ts";
import { spellings } from "./exact/spelling.ts";
import { stringifyExact } from "./exact/stringify.ts";
import { type Episode, episodeSchema } from "./model/episode.ts";
import { normalize } from "./normalize/normalize.ts";
import { explain, isNormalEpisode, type RecordProblem } from "./normalize/validate.ts";
import { scoresNeedOrder } from "./score-order.ts";
import { identityNeedsSpelling } from "./task-spelling.ts";

export interface ParseOptions {
  /** What is known of the run from outside the record. A record that needs no adapter is never changed by it. */
  readonly context?: RecordContext;
  /**
   * Counts the records seen so far that had no id. Pass one map for all the lines of an input, and two
   * identical rows get different ids.
   */
  readonly occurrences?: Map<string, number>;
  /**
   * False skips recording how numbers were spelled, and may leave the episode unfrozen. It is faster, and
   * right for a caller that computes figures and writes no episode out. No figure depends on it: a task that
   * is told apart by such a spelling is read exactly all the same.
   */
  readonly exact?: boolean;
  /**
   * True keeps the record's line but not the spellings inside it, which is twice as fast. The episode is written out
   * exactly while it is unchanged. To change it, read it again without this.
   */
  readonly lineOnly?: boolean;
}

export type ParseResult =
  | ({
      readonly ok: true;
      readonly episode: Episode;
      /** How many numbers were written as `NaN` or `Infinity`, and so became null. Absent if none. */
      readonly nonFinite?: number;
    } & Origin)
  | { readonly ok: false; readonly problem: RecordProblem };

/**
 * Reads one record of any generation, given as JSON text or as a value, and never throws. The episode is
 * a frozen copy: change it with `patch`.
 */
export function parseEpisode(record: unknown, options: ParseOptions = {}): ParseResult {
  if (isAccepted(record)) return { ok: true, episode: record, generation: modernGeneration(record), adapters: [] };
  return parseRecord(record, options);
}

interface RecordOptions extends ParseOptions {
  /** False leaves an id that was not written as "". It goes with `exact: false`. */
  readonly deriveIds?: boolean;
}

/** `parseEpisode`, with the option that only `scanEpisode` gives. */
export function parseRecord(record: unknown, options: RecordOptions): ParseResult {
  try {
    const { value, text, nonFinite } = parsePythonJson(
      typeof record === "string" ? record.trim() : stringifyExact(record),
    );
    const result = parseValue(value, text, options);
    return result.ok && nonFinite ? { ...result, nonFinite } : result;
  } catch (error) {
    if (error instanceof SyntaxError) return refusal("invalid-json", { message: `not valid JSON: ${error.message}` });
    return refusal("unreadable", { message: errorMessage(error) });
  }
}

/** Episodes that have been read. They are frozen, so they are still valid, and reading one again costs nothing. */
const accepted = new WeakSet<object>();

function isAccepted(record: unknown): record is Episode & RawObject {
  return accepted.has(record as object);
}

function parseValue(value: unknown, text: string, options: RecordOptions): ParseResult {
  if (!isRawObject(value)) return refusal("not-an-episode", { message: "not an episode: expected a JSON object" });
  if (needsAdapter(value) || !isNormalEpisode(value)) return upgrade(value, text, options);

  const needsSpellings = identityNeedsSpelling(value.task) || scoresNeedOrder(value);
  const exact = options.exact !== false || needsSpellings;
  if (exact && !canBeCopied(text)) return upgrade(value, text, options);
  if (needsSpellings || (exact && !options.lineOnly)) {
    accept(value, text);
  } else {
    checkNesting(value);
    if (exact) spellings.set(value, { text });
    if (exact) Object.freeze(value);
  }
  return { ok: true, episode: value, generation: modernGeneration(value), adapters: [] };
}

/** Takes a record through its adapters to normal form. */
function upgrade(value: RawObject, text: string, options: RecordOptions): ParseResult {
  const { context = {}, occurrences, exact = true, deriveIds = true } = options;
  const raw = intoRaw(text, value) as RawObject;
  const { record, origin } = adapt(raw, context);
  if (!claimsToBeEpisode(record)) return refusal("not-an-episode", describeNonRecord(raw));
  const identified = deriveIds ? withDerivedIds(record, raw, occurrences) : withPlaceholderIds(record);
  const normal = normalize(episodeSchema, identified, { exact });
  const episode = normal.value as Episode;
  if (!normal.valid) {
    const { path, message } = explain(episode);
    // The path should lead into the line as it was written, which may have had no envelope.
    return refusal("invalid-field", { message, path: isBareTrace(raw) ? path.replace(/^traces\[0\]\./, "") : path });
  }
  if (exact) accepted.add(episode);
  if (!deriveIds) clearPlaceholderIds(episode);
  return { ok: true, episode, ...origin };
}

/** One line that survives encoding as UTF-8. */
function canBeCopied(text: string): boolean {
  return !text.includes("\n") && !text.includes("\r") && text.isWellFormed();
}

/** Freezes an episode, and ties it to the line that it is written as. */
function accept(episode: Episode, line: string): void {
  recordSpellings(line, episode, true);
  spellings.set(episode, { ...spellings.get(episode), text: line });
  accepted.add(episode);
}

export function refusal(
  code: RecordProblem["code"],
  details: Partial<RecordProblem> & Pick<RecordProblem, "message">,
): Extract<ParseResult, { ok: false }> {
  return { ok: false, problem: { code, path: "", ...details } };
}

/** An episode from a value or a line that should be one, with its defaults filled in. Throws if it is not. */
export function toEpisode(record: unknown): Episode {
  const result = parseEpisode(record);
  if (result.ok) return result.episode;
  throw new TypeError(`Invalid episode: ${describeProblem(result.problem)}`);
}

/** A problem on one line: the field's path, then the cause. */
export function describeProblem({ path, message }: RecordProblem): string {
  return path === "" ? message : `${path}: ${message}`;
}
