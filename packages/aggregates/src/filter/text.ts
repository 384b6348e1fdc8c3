import type { Episode, Message, RecordedError, Trace } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";
import { unreadParts } from "../classic.ts";
import { readingsOf, unescapeJson } from "../digest/texts.ts";
import { messageText } from "../reply.ts";

/** The start of an id is taken for one only if it is too long to be there by chance. */
const MIN_ID_PREFIX = 8;

const EXCERPT = { before: 30, after: 100 };

/** A run of white space, also as JSON spells it. */
const SPACE = String.raw`(?:\s|\\[nrt])`;

/** Finds `text` in any case, however its lines are broken. */
export function textPattern(text: string): RegExp {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // At either end one space is enough, and a repeat there would make a long run of them quadratic.
  const spaced = literal.replace(/\s+/g, (run, at) =>
    at === 0 || at + run.length === literal.length ? SPACE : `${SPACE}+`,
  );
  return new RegExp(spaced, "iu");
}

/** A match on one line, with a little of what comes before it and more of what follows. */
export function excerptAt(text: string, index: number, length = 0): string {
  const start = Math.max(0, index - EXCERPT.before);
  const excerpt = text.slice(start, index + length + EXCERPT.after).toWellFormed();
  return `${start > 0 ? "…" : ""}${excerpt.replace(/\s+/g, " ")}`;
}

/** The excerpt of the first match in a text. */
export function excerptAround(text: string, pattern: RegExp): string {
  const { index = 0, 0: match = "" } = pattern.exec(text) ?? {};
  return excerptAt(text, index, match.length);
}

export const isIdOrStart = (wanted: string, id: string) =>
  id === wanted || (wanted.length >= MIN_ID_PREFIX && id.startsWith(wanted));

/**
 * Says whether the text is in anything that a person would read in an episode, or is its id. `onMatch` is given the
 * whole of the first text that has it.
 */
function textSearch(wanted: string, onMatch?: (text: string) => void): (episode: Episode) => boolean {
  const pattern = textPattern(wanted);
  const isId = (id: string) => isIdOrStart(wanted, id);
  function inText(text: string | null | undefined): boolean {
    if (text == null || !pattern.test(text)) return false;
    onMatch?.(text);
    return true;
  }
  const inError = (error: RecordedError | null | undefined) =>
    inText(error?.type) || inText(error?.message) || inText(error?.traceback);
  const inMessage = (message: Message) =>
    (message.role === "tool" ? readingsOf(messageText(message)).some(inText) : inText(messageText(message))) ||
    inText(message.reasoning_content) ||
    (message.tool_calls ?? []).some((call) => inText(call.name) || inText(unescapeJson(call.arguments)));
  const inTrace = (trace: Trace) =>
    isId(trace.id) ||
    inText(trace.root_reply) ||
    inText(trace.dropped) ||
    trace.nodes.some((node, index) => inMessage(node.message) || unreadParts(trace, index).some(inText)) ||
    trace.errors.some(inError) ||
    trace.calls.some((call) => inError(call.error)) ||
    judgeTexts(trace).some(inText);

  return ({ id, task: { data }, errors, traces }) =>
    isId(id) ||
    (typeof data.prompt === "string" ? inText(data.prompt) : (data.prompt ?? []).some(inMessage)) ||
    errors.some(inError) ||
    traces.some(inTrace);
}

/** Gives the excerpt around an episode's first match, "" if that is its id, and undefined if it has none. */
export function textFinder(wanted: string): (episode: Episode) => string | undefined {
  const pattern = textPattern(wanted);
  let found = "";
  const search = textSearch(wanted, (text) => {
    found = text;
  });
  return (episode) => {
    found = "";
    return search(episode) ? excerptAround(found, pattern) : undefined;
  };
}

/** What judges answered. What they were asked is the same in every episode, so it would match them all. */
function judgeTexts({ info }: Trace): string[] {
  // A classic row's `judge_response` column is kept under `legacy`.
  return [info, isRecord(info.legacy) ? info.legacy : {}].flatMap((holder) =>
    Object.keys(holder).flatMap((key) => (/judge|verdict/i.test(key) ? textsIn(holder[key]) : [])),
  );
}

const NOT_AN_ANSWER = new Set(["request", "name", "role", "model", "id", "type", "provider_state"]);

function textsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn);
  if (isRecord(value)) return Object.keys(value).flatMap((key) => (NOT_AN_ANSWER.has(key) ? [] : textsIn(value[key])));
  return typeof value === "string" ? [value] : [];
}
