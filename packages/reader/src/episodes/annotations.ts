import {
  type Episode,
  exactMember,
  exactObject,
  parseExact,
  patch,
  type RecordProblem,
  stringifyExact,
  type Trace,
  type TraceNode,
  writtenKeys,
} from "@episodekit/schema";
import { messageOf } from "../bytes/unreadable.ts";
import { isObject, type JsonObject, member, textAt } from "../values.ts";

const PER_TOKEN = ["advantages", "trainer_logprobs", "entropies"] as const;

type BranchUpdate = { readonly index: number } & {
  readonly [field in (typeof PER_TOKEN)[number]]?: readonly (number | null)[] | null;
};

/** What prime-rl learned about a trace after it had written it. */
export interface Annotation {
  readonly trace_id: string;
  readonly info?: JsonObject | null;
  readonly branches?: readonly BranchUpdate[] | null;
}

export function parseAnnotation(text: string): { annotation: Annotation } | { problem: RecordProblem } {
  try {
    const value = parseExact(text);
    const problem = check(value);
    return problem ? { problem } : { annotation: value as Annotation };
  } catch (error) {
    return { problem: { path: "", message: `not valid JSON: ${messageOf(error)}` } };
  }
}

function check(value: unknown): RecordProblem | undefined {
  if (!isObject(value) || !textAt(value, "trace_id")) return { path: "trace_id", message: "expected a trace's id" };
  if (!isObject(value.info ?? {})) return { path: "info", message: "expected an object" };
  const branches = value.branches ?? [];
  if (!Array.isArray(branches)) return { path: "branches", message: "expected an array" };
  for (const [index, branch] of branches.entries()) {
    if (!isObject(branch) || !Number.isInteger(branch.index)) {
      return { path: `branches[${index}].index`, message: "expected an integer" };
    }
    for (const field of PER_TOKEN) {
      const values = branch[field] ?? [];
      if (Array.isArray(values) && values.every((item) => item === null || typeof item === "number")) continue;
      return { path: `branches[${index}].${field}`, message: "expected an array of numbers" };
    }
  }
  return undefined;
}

export function withAnnotation(episode: Episode, annotation: Annotation): Episode {
  const annotated = (trace: Trace) => {
    const nodes = [...trace.nodes];
    for (const branch of annotation.branches ?? []) spreadOverNodes(nodes, branch);
    return patch(trace, { nodes, info: deepMerge(trace.info, infoOf(annotation)) as Trace["info"] });
  };
  return patch(episode, {
    traces: episode.traces.map((trace) => (trace.id === annotation.trace_id ? annotated(trace) : trace)),
  });
}

const KNOWN_FIELDS = ["version", "trace_id", "info", "branches"];

/** What an annotation adds to `info`, with the fields that we do not know kept too. */
function infoOf(annotation: Annotation): JsonObject {
  const unknown = writtenKeys(annotation).filter((key) => !KNOWN_FIELDS.includes(key));
  if (unknown.length === 0) return annotation.info ?? {};
  const kept = exactObject(unknown.map((key) => [key, exactMember(annotation, key)]));
  return deepMerge(annotation.info ?? {}, { legacy: { annotation: kept } });
}

function deepMerge(base: JsonObject, update: JsonObject): JsonObject {
  const changes = writtenKeys(update).map((key) => {
    const [before, after] = [member(base, key), member(update, key)];
    return [key, isObject(before) && isObject(after) ? deepMerge(before, after) : exactMember(update, key)] as const;
  });
  return patch(base, exactObject(changes));
}

/** A branch's list has a value for every token on its path. A node keeps those of its sampled tokens. */
function spreadOverNodes(nodes: TraceNode[], branch: BranchUpdate): void {
  const path = pathOfBranch(nodes, branch.index);
  for (const field of PER_TOKEN) {
    const values = branch[field] ?? [];
    let start = 0;
    for (const index of path) {
      const node = nodes[index] as TraceNode;
      const end = start + node.token_ids.length;
      if (end > values.length) break;
      const sampled = node.token_ids.flatMap((_, token) =>
        node.mask[token] ? [exactMember(values, start + token)] : [],
      );
      start = end;
      if (sampled.length === 0 || sampled.includes(null)) continue;
      // Through text, which is how an array comes to remember that its numbers were floats.
      nodes[index] = patch(node, { [field]: parseExact(stringifyExact(sampled)) });
    }
  }
}

/** Branches are numbered by their leaves, in the order of the nodes. */
function pathOfBranch(nodes: readonly TraceNode[], branch: number): number[] {
  const parents = new Set(nodes.map((node) => node.parent));
  const path: number[] = [];
  let index: number | null | undefined = [...nodes.keys()].filter((node) => !parents.has(node))[branch];
  for (; index != null; index = nodes[index]?.parent) path.push(index);
  return path.reverse();
}
