import { isRawObject, isSame, type RawObject } from "../../exact/raw.ts";
import { stringifyExact } from "../../exact/stringify.ts";
import { recordedError } from "../../model/call.ts";
import type { Fields } from "../fields.ts";
import { fitting, flag, label, text } from "../values.ts";

/** The class that opens `ModelError(...)` or `ValueError: ...`. */
const EXCEPTION_NAME = /^[A-Za-z_][\w.]*(?=\(|: )/;

const fromText = (message: string) => ({ type: EXCEPTION_NAME.exec(message)?.[0] ?? "Error", message });

/** A row's error: the `repr` of an exception, an object with its chain of causes, or a sample's current one. */
export function takeErrors(columns: Fields): RawObject[] {
  columns.skip("error", (error) => error === "" || error === false);
  const current = columns.take("error", fitting(recordedError));
  if (current) return [current];
  const repr = columns.take("error", text);
  if (repr !== undefined) return [fromText(repr)];

  // The chain has no current field, so the object stays among what is kept.
  const error = columns.peek("error", (value) => (isRawObject(value) || value === true ? value : undefined));
  if (error === undefined) return [];
  const { error: type, message, error_chain_repr, error_chain_str } = error === true ? ({} as RawObject) : error;
  columns.skip("error_chain", (copy) => isSame(copy, error_chain_repr));
  columns.skip("long_error_chain", (copy) => isSame(copy, error_chain_str));
  return [{ type: label(type) ?? "Error", message: text(message) ?? text(error_chain_repr) ?? stringifyExact(error) }];
}

/** The stop conditions that mean truncation in every release. */
const LIMITS = ["max_turns", "max_input_tokens", "max_output_tokens", "max_total_tokens"];

/**
 * A row's stop condition, and its calls. Truncation was a flag, and is now derived from those two. Where neither shows
 * it, the last call finishes for `length`, which verifiers reads as we do. A recorded finish reason is never replaced.
 */
export function takeStop(columns: Fields, calls: readonly RawObject[]) {
  const stop_condition = columns.take("stop_condition", text);
  const last = calls.at(-1);
  const isShown = LIMITS.includes(stop_condition ?? "") || last?.finish_reason === "length";
  columns.skip("is_truncated", (truncated) => truncated === false);
  if (!columns.peek("is_truncated", flag) || isShown) return { stop_condition, calls };
  const cut = { finish_reason: "length" };
  return { stop_condition, calls: last && !last.finish_reason ? calls.with(-1, { ...last, ...cut }) : [...calls, cut] };
}
