// The free-form fields of an episode: `task.PATH` in its task's data, and `info.PATH` in its trace's info.
import { type Episode, stringifyExact } from "@episodekit/schema";
import { exactMember } from "@episodekit/schema/exact";
import { isRecord, mapList } from "@episodekit/utils";
import { classicInfo } from "../classic.ts";
import { summaryTrace } from "../episode.ts";
import { isTextField, textsOf } from "./texts.ts";

export type FieldValue = string | number | boolean;

/** A list has a value for each item. Null stands for what was too large to keep, and for all that is inside it. */
export type DataField = readonly [name: string, value: FieldValue | readonly FieldValue[] | null];

type Members = Readonly<Record<string, unknown>>;

const MAX_TEXT = 80;
const MAX_ITEMS = 32;

/** Every task has these, and few questions are about them. */
const RARELY_ASKED = new Set(
  "prompt system_prompt network network_allow network_block scoring artifacts artifact_max_bytes skills timeout resources legacy".split(
    " ",
  ),
);

/**
 * The short values of a task's data. A classic row's `info` is part of its task, since both came from the dataset. Only
 * a task's data is `spelled`: it keeps the digits of a 64-bit integer with and without `exact`.
 */
function shortFields(episode: Episode): DataField[] {
  const fields: DataField[] = [];
  function visit(holder: Members, path: string, spelled: boolean): void {
    const keys = Object.keys(holder);
    if (keys.length > MAX_ITEMS || path.length > MAX_TEXT) return void fields.push([path, null]);
    for (const key of keys) {
      if (path === "task" && RARELY_ASKED.has(key)) continue;
      const [name, member] = [`${path}.${key}`, holder[key]];
      if (isRecord(member)) visit(member, name, spelled);
      else if (!isShort(member) || (!spelled && isRounded(member))) fields.push([name, null]);
      else if (member != null) fields.push([name, memberValue(holder, key)]);
    }
  }
  visit(episode.task.data, "task", true);
  const info = classicInfo(episode);
  if (info) {
    fields.push(["task.info", null]);
    visit(info, "task", false);
  }
  return fields;
}

/** The names of the fields that a task's data has, but for those that every task has. */
export const taskFieldNames = (episode: Episode): string[] => shortFields(episode).map(([name]) => name);

/** These fields, however large they are, before the short ones. */
export function dataFields(episode: Episode, names: readonly string[] = []): DataField[] {
  return mapList(names, (name): DataField => [name, findField(episode, name) ?? []]).concat(shortFields(episode));
}

export function findField(episode: Episode, name: string): FieldValue | FieldValue[] | undefined {
  if (isTextField(name)) return textsOf(episode, name);
  const { data } = episode.task;
  const path = name.slice(name.indexOf(".") + 1);
  if (name.startsWith("info.")) return find(summaryTrace(episode)?.info, path) ?? find(data, name);
  return find(data, path) ?? find(classicInfo(episode), path.replace(/^info\./, ""));
}

/** The values of a field, or undefined if the digest left it out. */
export function heldValues(fields: readonly DataField[], name: string): readonly FieldValue[] | undefined {
  const found = fields.find(([held, value]) => held === name || (value === null && name.startsWith(`${held}.`)));
  if (found) return found[1] === null ? undefined : typeof found[1] === "object" ? found[1] : [found[1]];
  const [root, first = ""] = name.split(".", 2);
  return root === "info" || isTextField(name) || (root === "task" && RARELY_ASKED.has(first)) ? undefined : [];
}

/** A key may itself have dots in it. */
function find(holder: unknown, path: string): FieldValue | FieldValue[] | undefined {
  if (!isRecord(holder)) return undefined;
  if (Object.hasOwn(holder, path) && holder[path] != null && !isRecord(holder[path])) {
    return memberValue(holder, path);
  }
  for (const key of Object.keys(holder)) {
    const found = path.startsWith(`${key}.`) ? find(holder[key], path.slice(key.length + 1)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

function isShort(value: unknown): boolean {
  if (Array.isArray(value)) return value.length <= MAX_ITEMS && value.every(isShort);
  return typeof value !== "string" || value.length <= MAX_TEXT;
}

/** Whether a value is, or holds, an integer too large for JavaScript's numbers. */
function isRounded(value: unknown): boolean {
  return Array.isArray(value) ? value.some(isRounded) : Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** An integer that JavaScript has rounded becomes its digits, as text. */
function memberValue(holder: Members, key: string): FieldValue | FieldValue[] {
  const scalar = (parent: object, at: string | number): FieldValue | [] => {
    const value = (parent as Members)[at];
    if (!isFieldValue(value)) return [];
    return isRounded(value) ? stringifyExact(exactMember(parent, at)) : withoutMinusZero(value);
  };
  const value = holder[key];
  return Array.isArray(value) ? value.flatMap((_, index) => scalar(value, index)) : scalar(holder, key);
}

const isFieldValue = (value: unknown): value is FieldValue =>
  typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

const withoutMinusZero = (value: FieldValue) => (value === 0 ? 0 : value);
