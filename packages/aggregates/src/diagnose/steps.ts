import { entry } from "../stats/maps.ts";
import type { CheckReport, Scope, Steps } from "./report.ts";

/** A run without steps has null for them, which holds everything. */
export const isWithin = (step: number | null, steps: Steps | null) =>
  steps === null || (step !== null && step >= steps.from && step <= steps.to);

export const overlap = (a: Steps | null, b: Steps | null, slack = 0) =>
  a === null || b === null || (a.from <= b.to + slack && b.from <= a.to + slack);

export const describeSteps = ({ from, to }: Steps) => (from === to ? `step ${from}` : `steps ${from} to ${to}`);

/** The details of some of a check's scopes, each led by what tells it from the others. */
export function describeScopes(some: CheckReport["scopes"], all = some): string {
  const differs = (name: keyof Scope) => all.some((scope) => scope[name] !== all[0]?.[name]);
  const telling = (["run", "env", "kind"] as const).filter(differs);
  const byDetail = new Map<string, string[]>();
  for (const scope of some) {
    entry(byDetail, scope.detail, () => []).push(telling.map((name) => scope[name] ?? "all").join(" "));
  }
  const parts = [...byDetail].map(([detail, names]) =>
    names.length === all.length ? detail : `${names.join(", ")}: ${detail}`,
  );
  return parts.join("; ");
}
