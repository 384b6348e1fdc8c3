import { errorMessage } from "@episodekit/utils";
import { isRawObject } from "../exact/raw.ts";
import { exactMember, orderedObject, writtenKeys } from "../exact/spelling.ts";
import { type ParseOptions, type ParseResult, parseEpisode, refusal } from "../parse-episode.ts";
import { decodeMsgpack } from "./decode.ts";
import { withoutNullFields } from "./null-fields.ts";
import { Tensor } from "./tensor.ts";
import { tokenList } from "./token-lists.ts";

type Path = readonly (string | number)[];

/** What the wire held and a record has no place for. */
export interface TensorField {
  /** Where it stood in the episode, such as `["traces", 0, "nodes", 1, "routed_experts"]`. */
  readonly path: Path;
  /** A `Tensor`, or a node's `sampling_mask`, `top_logprobs`, `kept_tokens` or `multi_modal_data` with its tensors inside. */
  readonly value: unknown;
}

export type WireResult =
  | (Extract<ParseResult, { ok: true }> & { readonly tensors: readonly TensorField[] })
  | Extract<ParseResult, { ok: false }>;

/** `serverError` is set when the reply itself was sound, and said that the request failed. */
export type ReplyResult = WireResult & { readonly serverError?: string };

/** Reads an env server's whole reply to `run`, as verifiers sends it up to 0.3.1. Never throws. */
export function decodeReply(bytes: Uint8Array, options?: ParseOptions): ReplyResult {
  let reply: unknown;
  try {
    reply = decodeMsgpack(bytes);
  } catch (error) {
    return refusal("unreadable", { message: `not valid msgpack: ${errorMessage(error)}` });
  }
  if (!isRawObject(reply)) return refusal("not-an-episode", { message: "not a reply: expected a map" });
  if (reply.success === false) {
    const serverError = typeof reply.error === "string" ? reply.error : "no reason given";
    return { ...refusal("not-an-episode", { message: `the server refused: ${serverError}` }), serverError };
  }
  return reply.episode == null
    ? refusal("invalid-field", { message: "missing", path: "episode" })
    : parseWireEpisode(reply.episode, options);
}

/**
 * Reads an episode that `decodeMsgpack` gave, or one assembled from decoded deltas. The episode is what Python
 * would write to a file, and its tensors come beside it. Never throws.
 */
export function parseWireEpisode(wire: unknown, options?: ParseOptions): WireResult {
  const tensors: TensorField[] = [];
  try {
    const result = parseEpisode(withoutNullFields(takeTensors(wire, [], tensors)), options);
    return result.ok ? { ...result, tensors } : result;
  } catch (error) {
    return refusal("unreadable", { message: errorMessage(error) });
  }
}

const NODE_TENSOR_FIELDS = new Set<unknown>([
  "routed_experts",
  "sampling_mask",
  "top_logprobs",
  "kept_tokens",
  "multi_modal_data",
]);

const isInNode = (path: Path) => path[0] === "traces" && path[2] === "nodes";

const isNodeTensorField = (path: Path) => path.length === 5 && isInNode(path) && NODE_TENSOR_FIELDS.has(path[4]);

/** The raw form of a value, with its tensors moved to `taken`. */
function takeTensors(value: unknown, path: Path, taken: TensorField[]): unknown {
  if (!Array.isArray(value) && !isRawObject(value)) return value;
  const list = value instanceof Tensor && isInNode(path) ? tokenList(value, path[4]) : undefined;
  if (list) return list;
  if (value instanceof Tensor || isNodeTensorField(path)) {
    taken.push({ path, value });
    return undefined;
  }
  if (value instanceof Uint8Array) return value;
  const take = (key: string | number) => {
    const member = exactMember(value, key);
    return typeof member === "object" ? takeTensors(member, [...path, key], taken) : member;
  };
  if (Array.isArray(value)) return value.map((_, index) => take(index));
  return orderedObject(writtenKeys(value).map((key) => [key, take(key)]));
}
