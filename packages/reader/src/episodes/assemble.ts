import type { Episode } from "@episodekit/schema";
import { problemAt, type RawRecord } from "../records.ts";
import type { ReadItem } from "../types.ts";
import type { UpdateRecord } from "./annotation-arrays.ts";
import { parseAnnotation, withAnnotation } from "./annotations.ts";
import { withEffective } from "./effective.ts";
import { writeLocation } from "./location.ts";
import { faultOf, type Parser, type Part } from "./parser.ts";
import { placementOf } from "./placement.ts";
import { joinSiblings } from "./siblings.ts";

/**
 * One whole episode from the records that it was written as, and the copies and annotations that add to it. The
 * episode is the last item, after a problem for each update that could not be read in full.
 */
export function assemble(parts: readonly Part[], updates: readonly UpdateRecord[], parser: Parser): ReadItem[] {
  const first = parts[0] as Part;
  const { file, line } = first.record;
  const items: ReadItem[] = [];
  const applied: RawRecord[] = [];

  let episode = parts.length > 1 ? joinSiblings(parts.map((part) => part.episode)) : first.episode;
  if (file.role === "effective") episode = withEffective(episode, episode);
  for (const update of updates) {
    const result = updated(episode, update, parser);
    if (result.problem) items.push(result.problem);
    if (result.episode) {
      episode = result.episode;
      applied.push(update);
    }
  }

  const records = parts.map((part) => part.record);
  const location = writeLocation(episode.id, records, applied);
  const { kind, step } = placementOf(first, episode);
  items.push({ type: "episode", episode, file: file.label, line, kind, step, generation: first.generation, location });
  return items;
}

function updated(episode: Episode, update: UpdateRecord, parser: Parser): { episode?: Episode; problem?: ReadItem } {
  if (update.file.role === "effective") {
    const copy = parser.parseOne({ before: 0, ...update });
    return copy.type === "part" ? { episode: withEffective(episode, copy.episode) } : { problem: copy };
  }
  const annotation = annotationIn(update);
  if ("problem" in annotation) return annotation;
  const { problem, ...result } = withAnnotation(episode, annotation.annotation, update.arrays);
  return { ...result, problem: problem && problemAt(update, problem.message, problem.path) };
}

export function annotationIn(record: RawRecord) {
  const fault = faultOf(record);
  if (fault) return { problem: fault };
  const result = parseAnnotation(record.bytes.toString());
  return "problem" in result ? { problem: problemAt(record, result.problem.message, result.problem.path) } : result;
}
