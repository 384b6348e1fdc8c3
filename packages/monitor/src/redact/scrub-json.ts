import { exactMember, exactObject, mapStrings, writtenKeys } from "@episodekit/schema";

/** A value with `scrub` applied to every string and key. What it leaves alone is shared, not copied. */
export function scrubJson<T>(value: T, scrub: (text: string) => string): T {
  return scrubKeys(mapStrings(value, scrub), scrub) as T;
}

function scrubKeys(value: unknown, scrub: (text: string) => string): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => scrubKeys(item, scrub));
    return items.every((item, index) => Object.is(item, value[index])) ? value : items;
  }
  const members = new Map<string, unknown>();
  let changed = false;
  for (const key of writtenKeys(value)) {
    // A plain word may be a field of the schema, which must keep its name.
    let name = /^[a-z_]+$/.test(key) ? key : scrub(key);
    while (name !== key && (members.has(name) || Object.hasOwn(value, name))) name += "'";
    const member: unknown = Reflect.get(value, key);
    const scrubbed = scrubKeys(member, scrub);
    const same = Object.is(scrubbed, member);
    members.set(name, same ? exactMember(value, key) : scrubbed);
    changed ||= name !== key || !same;
  }
  return changed ? exactObject([...members]) : value;
}
