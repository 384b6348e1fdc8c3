import type { Comparison } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";

/** Whether B may take the place of A. */
export interface Gate {
  readonly margin: number;
  readonly passed: boolean;
  /** Why it did not pass, as sentences for a person. */
  readonly reasons: readonly string[];
}

export function gateOf(comparison: Comparison, margin: number): Gate {
  const { test, confidence_interval: interval, mean_difference, only_in_a, only_in_b } = comparison;
  const reasons: string[] = [];
  if (interval && interval[1] < -margin) {
    const beyond = margin > 0 ? `, which is more than the margin of ${margin}` : "";
    reasons.push(`B is worse than A by at least ${format.short(-interval[1])}${beyond}.`);
  }
  if (test === "paired" && only_in_a.length > 0) {
    reasons.push(`B lacks ${format.plural(only_in_a.length, "task")} that A has.`);
  } else if (mean_difference === null) {
    reasons.push("There was nothing to compare.");
  } else {
    // Two samples are not expected to have the same tasks, only the same environments.
    const inB = new Set(only_in_b.flatMap(({ env, env_id }) => [env, env_id]));
    const lacking = new Set(only_in_a.flatMap(({ env, env_id }) => (inB.has(env) || inB.has(env_id) ? [] : env)));
    if (lacking.size > 0) reasons.push(`B lacks every task of ${[...lacking].join(", ")}.`);
  }
  return { margin, passed: reasons.length === 0, reasons };
}
