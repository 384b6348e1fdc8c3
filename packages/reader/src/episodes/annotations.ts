import { type Episode, patch, type RecordProblem, type Trace, type TraceNode } from "@episodekit/schema";
import { exactMember, exactObject, floatList, itemPicker, parseExact, writtenKeys } from "@episodekit/schema/exact";
import { annotationScanner } from "@episodekit/schema/internal";
import { errorMessage, isRecord, mapList } from "@episodekit/utils";
import { type JsonObject, member, textAt, tryParse } from "../values.ts";

const PER_TOKEN = ["advantages", "trainer_logprobs", "entropies"] as const;

export type PerTokenField = (typeof PER_TOKEN)[number];

/** What prime-rl learned about a trace after it had written it. */
export interface Annotation {
  readonly trace_id: string;
  readonly info?: JsonObject | null;
  /** Not yet checked: a fault here must not cost the `info`. */
  readonly branches?: unknown;
}

/** `count` float32 values at byte `offset` of the chunk numbered `bin`. */
export interface ArrayReference {
  readonly bin: number;
  readonly offset: number;
  readonly count: number;
}

/** For the path of each reference in an annotation, its values or why they cannot be read. */
export type StoredArrays = ReadonlyMap<string, Float32Array | string>;

export interface ParsedAnnotation {
  readonly annotation: Annotation;
  /** Whether its numbers keep their spelling. */
  readonly exact: boolean;
  /** Whether its branches are known to be sound. Their lists are then decoded only if they are read. */
  readonly checked: boolean;
}

let scan: ReturnType<typeof annotationScanner> | undefined;

export function parseAnnotation(
  bytes: Buffer,
  { exact }: { exact: boolean },
): ParsedAnnotation | { problem: RecordProblem } {
  try {
    scan ??= annotationScanner(PER_TOKEN);
    const scanned = exact ? undefined : scan(bytes);
    const value = scanned ?? (exact ? undefined : tryParse(bytes)) ?? parseExact(bytes.toString());
    if (!textAt(value, "trace_id"))
      return { problem: { code: "invalid-field", path: "trace_id", message: "expected a trace's id" } };
    if (!isRecord(member(value, "info") ?? {}))
      return { problem: { code: "invalid-field", path: "info", message: "expected an object" } };
    return { annotation: value as Annotation, exact, checked: scanned !== undefined };
  } catch (error) {
    return { problem: { code: "invalid-json", path: "", message: `not valid JSON: ${errorMessage(error)}` } };
  }
}

/** The arrays of an annotation that are stored outside it, by their paths. */
export function referencesIn(annotation: Annotation): [string, ArrayReference][] {
  return [...arraysIn(annotation)].flatMap(({ path, value }) => (isReference(value) ? [[path, value]] : []));
}

const isReference = (value: unknown): value is ArrayReference =>
  ["bin", "offset", "count"].every(
    (key) => Number.isSafeInteger(member(value, key)) && Number(member(value, key)) >= 0,
  );

function* arraysIn({ branches }: Annotation, fields: readonly PerTokenField[] = PER_TOKEN) {
  for (const [place, branch] of (Array.isArray(branches) ? branches : []).entries()) {
    for (const field of fields) {
      const value = member(branch, field);
      if (value != null)
        yield { place, path: `branches[${place}].${field}`, index: member(branch, "index"), field, value };
    }
  }
}

/**
 * The episode with all of an annotation that can be read, and the first fault among its arrays. Arrays that are not
 * among `fields` are checked and not applied.
 */
export function withAnnotation(
  episode: Episode,
  { annotation, exact, checked }: ParsedAnnotation,
  stored?: StoredArrays,
  fields: readonly PerTokenField[] = PER_TOKEN,
): { episode: Episode; problem?: RecordProblem } {
  const problems = Array.isArray(annotation.branches ?? []) ? [] : [{ path: "branches", message: "expected an array" }];
  // Keeping the spelling of an object's own numbers costs more than the copy.
  const change = <T extends object>(object: T, changes: Partial<T>) =>
    exact ? patch(object, changes) : { ...object, ...changes };
  const annotated = (trace: Trace) => {
    const changes = new Map<number, Record<string, NumberList>>();
    const paths = new Map<number, number[]>();
    for (const { place, path, index, field, value } of arraysIn(annotation, checked ? fields : PER_TOKEN)) {
      const values =
        stored?.get(path) ?? (checked || isNumbers(value) ? (value as NumberList) : "expected an array of numbers");
      if (typeof index !== "number" || !Number.isInteger(index)) {
        problems.push({ path: `branches[${place}].index`, message: "expected an integer" });
      } else if (typeof values === "string") {
        problems.push({ path, message: values });
      } else if (fields.includes(field)) {
        const branch = paths.get(index) ?? pathOfBranch(trace.nodes, index);
        paths.set(index, branch);
        for (const [node, list] of valuesByNode(trace.nodes, branch, values, exact)) {
          changes.set(node, Object.assign(changes.get(node) ?? {}, { [field]: list }));
        }
      }
    }
    const info = deepMerge(trace.info, infoOf(annotation)) as Trace["info"];
    if (changes.size === 0) return info === trace.info ? trace : change(trace, { info });
    const nodes = mapList(trace.nodes, (node, index) =>
      changes.has(index) ? change(node, changes.get(index) ?? {}) : node,
    );
    return change(trace, { nodes, info });
  };
  const traces = mapList(episode.traces, (trace) => (trace.id === annotation.trace_id ? annotated(trace) : trace));
  const changed = traces.some((trace, index) => trace !== episode.traces[index]);
  return {
    episode: changed ? change(episode, { traces }) : episode,
    problem: problems[0] && { code: "invalid-field", ...problems[0] },
  };
}

type NumberList = readonly (number | null)[];

/** A loop, because `every` is several times slower on a frozen list. */
function isNumbers(value: unknown): value is NumberList {
  if (!Array.isArray(value)) return false;
  for (let at = 0; at < value.length; at++) if (value[at] !== null && typeof value[at] !== "number") return false;
  return true;
}

const KNOWN_FIELDS = ["version", "trace_id", "info", "branches"];

const KNOWN_BRANCH_FIELDS = ["index", ...PER_TOKEN];

/** What an annotation adds to `info`. The fields that we do not know are kept too, and a branch's under its index. */
function infoOf(annotation: Annotation): JsonObject {
  const branches = (Array.isArray(annotation.branches) ? annotation.branches : []).flatMap((branch) => {
    const others = isRecord(branch) ? membersBesides(branch, KNOWN_BRANCH_FIELDS) : [];
    return others.length > 0 ? [[String(member(branch, "index")), exactObject(others)] as const] : [];
  });
  const kept = membersBesides(annotation, KNOWN_FIELDS);
  if (branches.length > 0) kept.push(["branches", exactObject(branches)]);
  if (kept.length === 0) return annotation.info ?? {};
  return deepMerge(annotation.info ?? {}, { legacy: { annotation: exactObject(kept) } });
}

function membersBesides(object: object, known: readonly string[]): (readonly [string, unknown])[] {
  return writtenKeys(object)
    .filter((key) => !known.includes(key))
    .map((key) => [key, exactMember(object, key)]);
}

function deepMerge(base: JsonObject, update: JsonObject): JsonObject {
  const keys = writtenKeys(update);
  if (keys.length === 0) return base;
  const changes = mapList(keys, (key) => {
    const [before, after] = [member(base, key), member(update, key)];
    return [key, isRecord(before) && isRecord(after) ? deepMerge(before, after) : exactMember(update, key)] as const;
  });
  return patch(base, exactObject(changes));
}

/** Returns a function that makes a list of the values of some tokens. Keeping their spelling costs more than the list. */
function valuePicker(values: NumberList | Float32Array, exact: boolean): (tokens: readonly number[]) => NumberList {
  const pick = (tokens: readonly number[]) => mapList(tokens, (token) => values[token] as number);
  if (!exact) return pick;
  return values instanceof Float32Array ? (tokens) => floatList(pick(tokens)) : itemPicker(values);
}

/** A branch's list has a value for every token on its path. A node keeps those of its sampled tokens. */
function valuesByNode(
  nodes: readonly TraceNode[],
  path: readonly number[],
  values: NumberList | Float32Array,
  exact: boolean,
) {
  const pick = valuePicker(values, exact);
  const byNode: [node: number, values: NumberList][] = [];
  let start = 0;
  for (const index of path) {
    const { token_ids, mask } = nodes[index] as TraceNode;
    if (start + token_ids.length > values.length) break;
    const sampled: number[] = [];
    for (let token = 0; token < token_ids.length; token++) if (mask[token]) sampled.push(start + token);
    start += token_ids.length;
    // An unknown value is null in a list, and not finite in a chunk.
    const isKnown = sampled.every((token) => Number.isFinite(values[token]));
    if (sampled.length > 0 && isKnown) byNode.push([index, pick(sampled)]);
  }
  return byNode;
}

/** Branches are numbered by their leaves, in the order of the nodes. */
function pathOfBranch(nodes: readonly TraceNode[], branch: number): number[] {
  const parents = new Set(nodes.map((node) => node.parent));
  const path: number[] = [];
  let index: number | null | undefined = [...nodes.keys()].filter((node) => !parents.has(node))[branch];
  for (; index != null; index = nodes[index]?.parent) path.push(index);
  return path.reverse();
}
