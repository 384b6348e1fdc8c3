import { asFloat } from "../exact/spelling.ts";
import type { Tensor } from "./tensor.ts";

const ROUNDED = new Set<unknown>(["logprobs", "advantages", "reference_logprobs", "trainer_logprobs", "entropies"]);
const UNROUNDED = new Set<unknown>(["token_ids", "mask", "is_content", "loss_weights"]);

/**
 * The list that a record holds for a tensor in this field of a node, or undefined if the field is no token list.
 * verifiers sends them as tensors since 0.4.1. Throws if the tensor cannot be one.
 */
export function tokenList({ dtype, shape, data }: Tensor, field: unknown): unknown[] | undefined {
  if (!ROUNDED.has(field) && !UNROUNDED.has(field)) return undefined;
  if (shape.length !== 1 || !/^(bool|u?int(8|16|32|64)|float(32|64))$/.test(dtype)) {
    throw new TypeError(`a node's ${field} cannot be a tensor of ${dtype} with shape [${shape.join(", ")}]`);
  }
  const values = Array.from<number | bigint, number>(data, Number);
  if (dtype === "bool") return values.map(Boolean);
  if (!dtype.startsWith("float")) return values;
  return values.map((value) => (Number.isFinite(value) ? asFloat(ROUNDED.has(field) ? round(value) : value) : null));
}

/** Python's `round(value, 4)`. Only an odd multiple of 1/32 is a tie, and that goes to the even side. */
function round(value: number): number {
  const isTie = Math.abs(value * 32) % 2 === 1;
  return isTie ? (2 * Math.round((value * 1e4) / 2)) / 1e4 : Number(value.toFixed(4));
}
