import type { Trace } from "@episodekit/schema";
import { numTurns } from "../../counts.ts";
import { lastReply } from "../../reply.ts";

/** An answer stands at the end of a reply, so only this many characters are searched. */
const TAIL_LENGTH = 200;
const SHORT_REPLY = 40;
const MARKED_ANSWER = /^.*(?:<answer>([^<]+)<\/answer>|\\boxed\{(.+)\}|(?:answer is:?|answer:|####) *([^\n]+))/is;

/** A hash of the last answer that the final reply marks as one, or of the whole reply if it is short and the only one. */
export function answerHash(trace: Trace): number | null {
  const reply = lastReply(trace);
  const marked = MARKED_ANSWER.exec(reply.slice(-TAIL_LENGTH));
  const answer = marked
    ? (marked[1] ?? marked[2] ?? marked[3])
    : reply.length <= SHORT_REPLY && numTurns(trace) === 1
      ? reply
      : undefined;
  const text = answer?.toLowerCase().replace(/[\s*$]|\.$/g, "");
  if (!text) return null;
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}
