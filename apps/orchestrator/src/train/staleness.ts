import type { Group } from "../dispatch/group.ts";

/**
 * How many policy versions old a group's work would be in the batch of `step`. That batch trains version
 * `step - 1`, so the live version plays no part: counting from it cancels work one step early.
 */
export function staleness({ kind, version }: Pick<Group, "kind" | "version">, step: number): number {
  return kind === "eval" || version === undefined ? 0 : step - 1 - version;
}

export function isStale(group: Pick<Group, "kind" | "version">, step: number, maxOffPolicySteps: number): boolean {
  return staleness(group, step) > maxOffPolicySteps;
}

/** Whether train dispatch must wait for the trainer: it runs one step ahead, unless that work would be born stale. */
export function isAheadOfPolicy(version: number, step: number, maxOffPolicySteps: number): boolean {
  return isStale({ kind: "train", version }, step, Math.min(1, maxOffPolicySteps));
}
