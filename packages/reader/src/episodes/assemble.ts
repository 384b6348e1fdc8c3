import type { Episode } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import { problemAt, type RawRecord } from "../records.ts";
import type { EpisodeItem, ProblemItem, ReadItem } from "../types.ts";
import type { UpdateRecord } from "./annotation-arrays.ts";
import { parseAnnotation, withAnnotation } from "./annotations.ts";
import { withEffective } from "./effective.ts";
import { type Location, locate } from "./location.ts";
import { faultOf, type ParsedRecord, type Parser } from "./parser.ts";
import { placeRecord } from "./placement.ts";
import { joinSiblings } from "./siblings.ts";

/** An episode's item, with what it was made of. */
export interface Assembled extends Omit<EpisodeItem, "location" | "bytes"> {
  readonly location: Location;
  readonly parts: readonly ParsedRecord[];
}

/**
 * One whole episode from the records that it was written as, and the copies and annotations that add to it. The
 * episode is the last item, after a problem for each update that could not be read in full.
 */
export function assemble(
  given: readonly ParsedRecord[],
  updates: readonly UpdateRecord[],
  parser: Parser,
): (Assembled | ProblemItem)[] {
  const isWhole = given.length === 1 && updates.length === 0 && given[0]?.record.file.role !== "effective";
  const parts = isWhole ? given : mapList(given, (part) => parser.inFull(part));
  const first = parts[0] as ParsedRecord;
  const { file, line } = first.record;
  const joined = parts.length > 1 ? joinSiblings(parts.map((part) => part.episode)) : first.episode;
  const written = file.role === "effective" ? withEffective(joined, joined) : joined;

  const { episode, applied, problems } = applyUpdates(written, updates, parser);

  const records = mapList(parts, (part) => part.record);
  const location = locate(episode.id, records, applied);
  const { kind, step } = placeRecord(first, episode);
  const { generation } = first;
  const nonFinite = parts.reduce((sum, part) => sum + (part.nonFinite ?? 0), 0);
  return [
    ...problems,
    { type: "episode", episode, file: file.label, line, kind, step, generation, location, nonFinite, parts },
  ];
}

/** The item that the package's users get. */
export function toItem(assembled: Assembled | ProblemItem): ReadItem {
  if (assembled.type === "problem") return assembled;
  const { type, episode, file, line, kind, step, generation, location, nonFinite, parts } = assembled;
  const bytes = parts.length === 1 && location[2].length === 0 ? parts[0]?.record.bytes : undefined;
  const item = { type, episode, file, line, kind, step, generation, location: JSON.stringify(location) };
  // Not enumerable, so that an item that is printed or serialised does not repeat its episode.
  Object.defineProperty(item, "bytes", { value: bytes });
  if (parts[0]?.standsAlone) Object.defineProperty(item, "json", { value: bytes });
  return nonFinite ? Object.assign(item, { nonFinite }) : item;
}

function applyUpdates(written: Episode, updates: readonly UpdateRecord[], parser: Parser) {
  const applied: RawRecord[] = [];
  const problems: ProblemItem[] = [];
  let episode = written;
  for (const update of updates) {
    const result =
      update.file.role === "effective" ? applyCopy(episode, update, parser) : applyAnnotation(episode, update, parser);
    if (result.problem) problems.push(result.problem);
    if (result.episode) {
      episode = result.episode;
      applied.push(update);
    }
  }
  return { episode, applied, problems };
}

interface Applied {
  readonly episode?: Episode;
  readonly problem?: ProblemItem | undefined;
}

function applyCopy(episode: Episode, update: RawRecord, parser: Parser): Applied {
  const copy = parser.parseOne({ before: 0, ...update });
  return copy.type === "part" ? { episode: withEffective(episode, copy.episode) } : { problem: copy };
}

function applyAnnotation(episode: Episode, update: UpdateRecord, parser: Parser): Applied {
  const parsed = annotationIn(update, { exact: !parser.lazy });
  if ("problem" in parsed) return parsed;
  const { problem, episode: annotated } = withAnnotation(episode, parsed, update.arrays, parser.perToken);
  return { episode: annotated, problem: problem && problemAt(update, problem) };
}

export function annotationIn(record: RawRecord, { exact = false } = {}) {
  const fault = faultOf(record);
  if (fault) return { problem: fault };
  const result = parseAnnotation(record.bytes, { exact });
  return "problem" in result ? { problem: problemAt(record, result.problem) } : result;
}
