import type { Episode, RecordedError, Trace } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import { isEpisode } from "../usage.ts";
import { excerpt } from "./task.ts";

export interface ErrorDigest {
  /** What the error was recorded on. */
  readonly level: "episode" | "trace" | "call";
  readonly type: string;
  readonly statusCode: number | null;
  /** The start of its message. */
  readonly message: string;
  /** What errors with one cause share: the type, the status and the message with `#` for its numbers and ids. */
  readonly cause: string;
}

const UNRECORDED: RecordedError = { type: "Unknown", message: "failed, and recorded no error" };

/** A UUID, else a word with a digit in it, such as a number, an address, a request's id or a temporary name. */
const VARIABLE = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b[a-z_]*\d\w*(?:\.\d\w*)*/gi;

/** An episode's own errors, or those of a trace and its calls. A failure that nothing explains gets one too. */
export function errorsOf(subject: Episode | Trace): readonly ErrorDigest[] {
  const own = isEpisode(subject) ? "episode" : "trace";
  const errors = mapList(subject.errors, (error) => digestError(error, own));
  if (!isEpisode(subject)) {
    for (const { error } of subject.calls) if (error) errors.push(digestError(error, "call"));
  } else if (
    !subject.ok &&
    errors.length === 0 &&
    subject.traces.every((trace) => trace.ok || errorsOf(trace).length === 0)
  ) {
    errors.push(digestError(UNRECORDED, own));
  }
  return errors;
}

function digestError({ type, status_code, message: whole }: RecordedError, level: ErrorDigest["level"]): ErrorDigest {
  const statusCode = status_code ?? null;
  const cause = `${type}${statusCode === null ? "" : ` ${statusCode}`}: ${messagePattern(whole)}`;
  return { level, type, statusCode, message: excerpt(whole), cause };
}

/** The start of a message, with `#` for its numbers and ids. */
export function messagePattern(message: string): string {
  // Cut after the numbers are gone, so that a longer number does not move the cut.
  return excerpt(message.slice(0, 1000).replace(VARIABLE, "#").replace(/\s+/g, " ").trim());
}
