import { type Branch, branches } from "@episodekit/aggregates";
import type { Trace } from "@episodekit/schema";

/** Past this, the text of a trace's branches would not fit in a string. */
const MAX_LISTED_MESSAGES = 10_000_000;

/**
 * The branches of a trace that is about to be written branch by branch. Each repeats its prefix, so a small record
 * can stand for more messages than memory holds: that throws here, before any is listed.
 */
export function branchesToList(trace: Trace): Branch[] {
  const all = branches(trace);
  const messages = all.reduce((sum, branch) => sum + branch.length, 0);
  if (messages > MAX_LISTED_MESSAGES) {
    throw new RangeError(`the ${all.length} branches of trace ${trace.id} hold ${messages} messages, too many to list`);
  }
  return all;
}
