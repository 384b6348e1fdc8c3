import type { Episode } from "@episodekit/schema";
import { problemAt, type RawRecord } from "../records.ts";
import type { RunFile } from "../runs/layout.ts";
import type { Kind, ReadItem } from "../types.ts";
import { member } from "../values.ts";
import { parseAnnotation, withAnnotation } from "./annotations.ts";
import { withEffective } from "./effective.ts";
import { writeLocation } from "./location.ts";
import { faultOf, type Parser, type Part } from "./parser.ts";
import { joinSiblings } from "./siblings.ts";

/**
 * One whole episode from the records that it was written as, and the copies and annotations that add to it. The
 * episode is the last item, after a problem for each update that could not be read.
 */
export function assemble(parts: readonly Part[], updates: readonly RawRecord[], parser: Parser): ReadItem[] {
  const [{ episode: first, record, generation }, ...others] = parts as [Part, ...Part[]];
  const { file, line } = record;
  const items: ReadItem[] = [];
  const applied: RawRecord[] = [];

  let episode = joinSiblings(
    first,
    others.map((part) => part.episode),
  );
  if (file.role === "effective") episode = withEffective(episode, episode);
  for (const update of updates) {
    const result = updated(episode, update, parser);
    if ("problem" in result) {
      items.push(result.problem);
    } else {
      episode = result.episode;
      applied.push(update);
    }
  }

  const records = parts.map((part) => part.record);
  const location = writeLocation(episode.id, records, applied);
  items.push({ type: "episode", episode, file: file.label, line, ...kindAndStep(episode, file), generation, location });
  return items;
}

function updated(episode: Episode, update: RawRecord, parser: Parser): { episode: Episode } | { problem: ReadItem } {
  if (update.file.role === "effective") {
    const copy = parser.parseOne({ before: 0, ...update });
    return copy.type === "part" ? { episode: withEffective(episode, copy.episode) } : { problem: copy };
  }
  const annotation = annotationIn(update);
  return "problem" in annotation ? annotation : { episode: withAnnotation(episode, annotation.annotation) };
}

export function annotationIn(record: RawRecord) {
  const fault = faultOf(record);
  if (fault) return { problem: fault };
  const result = parseAnnotation(record.bytes.toString());
  return "problem" in result ? { problem: problemAt(record, result.problem.message, result.problem.path) } : result;
}

/** From the record's own `run.work`, else from the marks that a trace stream puts in `info`, else from the folder. */
export function kindAndStep(episode: Episode, file?: RunFile): { kind: Kind; step?: number } {
  const marked = (...keys: string[]) =>
    episode.traces.map((trace) => member(trace.info, ...keys)).find((value) => value != null);
  const work = episode.run?.work;
  if (work) return { kind: work.type === "eval" ? "eval" : "train", step: work.step };

  const steps = [marked("ship", "step"), marked("arrival", "step"), marked("dispatch", "step"), file?.step];
  const step = steps.find((value): value is number => Number.isInteger(value));
  const kinds = [step === undefined ? undefined : marked("kind"), file?.kind, episode.run?.type];
  return { kind: kinds.find((kind) => kind === "train" || kind === "eval") ?? "eval", step };
}
