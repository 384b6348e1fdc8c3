import type { SavedRun } from "../types.ts";
import { member, textAt } from "../values.ts";

/** What the members around a page's samples say of the whole that it is part of. */
export function describePage(members: unknown): SavedRun["page"] {
  const total = member(members, "total");
  return typeof total === "number"
    ? { total, of: textAt(members, "evaluation_id") ?? textAt(members, "run_id") }
    : undefined;
}
