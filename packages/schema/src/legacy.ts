import { isRawObject, membersOf, type RawObject, withMembers } from "./exact/raw.ts";
import { orderedObject, writtenKeys } from "./exact/spelling.ts";

/** A trace with these values under its `info.legacy`. Undefined ones are not worth keeping. */
export function keep(trace: RawObject, ...values: RawObject[]): RawObject {
  // Validation is about to refuse such an `info`, and must see it as it was.
  if (trace.info != null && !isRawObject(trace.info)) return trace;
  const info = membersOf(trace.info);
  const extended = values.reduce(withLegacy, info);
  return extended === info ? trace : { ...trace, info: extended };
}

/** An object with these values under its `legacy`. Nothing there is overwritten: a taken name gets a `_` more. */
export function withLegacy(holder: RawObject, values: RawObject): RawObject {
  const names = writtenKeys(values).filter((name) => values[name] !== undefined);
  if (names.length === 0) return holder;

  const before = holder.legacy === undefined || isRawObject(holder.legacy) ? membersOf(holder.legacy) : undefined;
  const legacy = new Map(before ? writtenKeys(before).map((key) => [key, before[key]]) : [["legacy", holder.legacy]]);
  for (const name of names) {
    let free = name;
    while (legacy.has(free)) free += "_";
    legacy.set(free, values[name]);
  }
  return withMembers(holder, { legacy: orderedObject([...legacy]) });
}
