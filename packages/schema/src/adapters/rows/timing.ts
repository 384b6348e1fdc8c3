import { membersOf, merge, type RawObject, withMembers } from "../../exact/raw.ts";
import { timing as currentTiming, span } from "../../model/timing.ts";
import { Fields } from "../fields.ts";
import { fitting, numeric, object, quantity } from "../values.ts";

/** A row's timing, in any of its four layouts, and what is left of that column. */
export function takeTiming(columns: Fields): { timing: RawObject; keptTiming?: RawObject } {
  const given = columns.take("timing", object);
  if (!given) return { timing: fromMilliseconds(columns, undefined) };
  // A sample made from a trace has the trace's own timing, in which the agent's span may still have its old name.
  const isCurrent = "start" in given && fitting(currentTiming)({ ...given, agent: given.agent ?? given.generation });
  if (isCurrent) return { timing: given };

  const fields = new Fields(given);
  const start = fields.take("start_time", numeric);
  if ("generation_ms" in given) return { timing: fromMilliseconds(fields, start), keptTiming: fields.rest() };

  // A span's stored duration is its end minus its start.
  const takeSpan = (name: string) => {
    const found = fields.take(name, (value) => ("end" in membersOf(value) ? fitting(span)(value) : undefined));
    return found && withMembers(found, { duration: undefined });
  };
  const share = (name: string) => ({ duration: numeric(fields.peek(name, object)?.duration) });
  const timing = {
    start,
    setup: takeSpan("setup"),
    agent: merge(takeSpan("generation") ?? {}, { model: share("model"), harness: share("env") }),
    scoring: takeSpan("scoring"),
  };
  return { timing, keptTiming: fields.rest() };
}

/** Only durations were stored, so the stages are laid end to end. Seconds since the epoch round them, so they are kept. */
function fromMilliseconds(fields: Fields, startTime: unknown): RawObject {
  const seconds = (name: string) => (fields.peek(name, quantity) ?? 0) / 1000;
  if (fields.peek("generation_ms", quantity) === undefined) return { start: startTime };
  const start = quantity(startTime) ?? 0;
  const end = start + seconds("generation_ms");
  return { start: startTime, agent: { start, end }, scoring: { start: end, end: end + seconds("scoring_ms") } };
}
