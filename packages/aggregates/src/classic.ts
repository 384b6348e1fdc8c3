// What a classic row held that has no field in a trace. The reader keeps it under `info.legacy`.
import { type Episode, stringifyExact, type Trace } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";

const member = (holder: unknown, key: string | number) => (isRecord(holder) ? holder[key] : undefined);

/** A row's label: its `task`, else the `info.env_id` that an environment group gave it. verifiers wrote "default" for none. */
export function categoryOf({ info }: Trace): string | null {
  const isLabel = (label: unknown): label is string => typeof label === "string" && label !== "" && label !== "default";
  return [member(info.legacy, "task"), info.env_id].find(isLabel) ?? null;
}

/** The `info` column of a classic row. Undefined for any other episode. */
export function classicInfo({ task, traces: [trace] }: Episode): Trace["info"] | undefined {
  return trace && task.type === "Task" && !trace.verifiers?.version ? trace.info : undefined;
}

/** How many of a row's content parts and tool calls could not be read. */
export function countUnreadParts({ info }: Trace): number {
  const count = member(info.legacy, "unread_parts");
  return typeof count === "number" ? count : 0;
}

/** The parts and tool calls of one reply that could not be read, as they were written. */
export function unreadParts({ info }: Trace, node: number): string[] {
  const unread = member(member(member(info.legacy, "messages"), node), "unread");
  return Array.isArray(unread) ? unread.map((item) => (typeof item === "string" ? item : stringifyExact(item))) : [];
}
