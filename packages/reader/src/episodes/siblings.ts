import { type Episode, patch } from "@episodekit/schema";
import { textAt } from "../values.ts";
import type { ParsedRecord } from "./parser.ts";

/** prime-rl 0.8 wrote a line for each trace, and so does an upload whose episode was too large for one row. */
const WRITTEN_BY_TRACE = new Set(["prime-rl-0.8", "platform-flat"]);

export const mayHaveSiblings = (part: ParsedRecord) => WRITTEN_BY_TRACE.has(part.generation);

/** The id of the episode that a record of one trace says it belongs to. */
export const sharedId = (record: unknown) => textAt(record, "info", "episode_id") ?? textAt(record, "episode_id");

/** Sorts parts into episodes. A trace that is repeated is not its own sibling. */
export function groupSiblings(parts: readonly ParsedRecord[]): ParsedRecord[][] {
  const groups: ParsedRecord[][] = [];
  for (const part of parts) {
    // An id that is "" was not derived, and would differ from every other.
    const traceId = part.episode.traces[0]?.id;
    const isSibling = (other: ParsedRecord) =>
      mayHaveSiblings(other) &&
      part.episode.id !== "" &&
      other.episode.id === part.episode.id &&
      (traceId === "" || other.episode.traces[0]?.id !== traceId);
    const group = mayHaveSiblings(part) ? groups.find((members) => members.every(isSibling)) : undefined;
    if (group) group.push(part);
    else groups.push([part]);
  }
  return groups;
}

/** The episode that these siblings make together. Its task is that of its first trainable trace. */
export function joinSiblings(all: readonly Episode[]): Episode {
  const leading = all.find((part) => part.traces.some((trace) => trace.agent.trainable)) ?? (all[0] as Episode);
  return patch(leading, {
    ok: all.every((part) => part.ok),
    errors: all.flatMap((part) => part.errors),
    traces: all.flatMap((part) => part.traces),
  });
}
