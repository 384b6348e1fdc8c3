import { stringifyExact } from "@episodekit/schema";
import { exactMember, exactObject, parseExact, writtenKeys } from "@episodekit/schema/exact";

/** A plain word may be a field of the schema, or one of its choices, which must stay as they are. */
const PLAIN_WORD = /^[a-z_]{1,32}$/;
const CHOICES = new Set(["role", "type", "finish_reason", "stop_condition"]);

/** A value with `scrub` applied to every string and key. What it leaves alone is shared, not copied. */
export function scrubJson<T>(value: T, scrub: (text: string) => string): T {
  if (typeof value === "string") return scrub(value) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const changes = new Map<number, unknown>();
    for (let index = 0; index < value.length; index++) {
      const item: unknown = value[index];
      if (typeof item === "number" || typeof item === "boolean") continue;
      const scrubbed = scrubJson(item, scrub);
      if (scrubbed !== item) changes.set(index, scrubbed);
    }
    return changes.size > 0 ? (withItems(value, changes) as T) : value;
  }
  const members = new Map<string, unknown>();
  let changed = false;
  for (const key of writtenKeys(value)) {
    let name = PLAIN_WORD.test(key) ? key : scrub(key);
    if (name !== key && (members.has(name) || Object.hasOwn(value, name))) name += `#${members.size}`;
    const member: unknown = Reflect.get(value, key);
    const isChoice = CHOICES.has(key) && typeof member === "string" && PLAIN_WORD.test(member);
    const scrubbed = isChoice ? member : scrubJson(member, scrub);
    const same = Object.is(scrubbed, member);
    members.set(name, same ? exactMember(value, key) : scrubbed);
    changed ||= name !== key || !same;
  }
  return changed ? (exactObject([...members]) as T) : value;
}

/** A copy of a list with some items changed. */
export function withItems(list: readonly unknown[], changes: ReadonlyMap<number, unknown>): unknown[] {
  const items = list.map((item, index) => (changes.has(index) ? changes.get(index) : item));
  if (!items.some((item) => typeof item === "number")) return items;
  // Only the parser makes a list that keeps the spelling of its numbers, such as `1.0` or a 64-bit id.
  const spelled = items.map((item, index) => (typeof item === "number" ? exactMember(list, index) : item));
  return parseExact(stringifyExact(spelled)) as unknown[];
}
