import type { PassOptions } from "@episodekit/aggregates";
import { fieldOf } from "@episodekit/aggregates/tables";
import { fieldsOf } from "../filter.ts";
import { UsageError } from "../usage-error.ts";

/** Throws a `UsageError` if no episode could pass on this field. */
export function checkPassOn({ passOn = "reward" }: PassOptions): void {
  fieldsOf({ fields: [passOn] });
  if (fieldOf(passOn).type === "text") {
    throw new UsageError(`"${passOn}" is text. Passing is judged on a number, such as rewards.correct.`);
  }
}
