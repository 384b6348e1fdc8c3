import type { Message, Trace } from "@episodekit/schema";
import { messagePattern } from "../../digest/errors.ts";
import { messageText } from "../../reply.ts";
import { entry } from "../../stats/maps.ts";
import { toolRequests } from "../../tool-requests.ts";

export interface ToolUse {
  readonly name: string;
  /** The calls that were answered, and those of them whose reply reads as an error. */
  readonly calls: number;
  readonly errors: number;
  /** The last such reply, with `#` for its numbers and ids. */
  readonly cause: string | null;
}

const TRACEBACK = "Traceback (most recent call last)";

/** No record marks a failed call, so a reply is judged by how it starts. One that merely mentions errors is a result. */
const FAILURES = [
  /^\W{0,3}(?:tool[ _]?(?:call|use|execution)?[ _]?|execution |internal (?:server )?)?(?:error|exception|fatal|failed|failure)(?:\s*[:>\]!(]|\s*$|\s+(?:-|\d{3}\b|(?:call|execut|runn|invok|read|open|pars|fetch|connect)ing\b|to\b|in\b|while\b|with\b|code\b|occurred\b))/i,
  /^\W{0,3}(?:ERROR|FATAL)\b/,
  /^\W{0,3}[\w.]*[a-zA-Z](?:Error|Exception)\s*[:(]/,
  /^(?:an? (?:\w+ )?error (?:has )?occurred|unknown tool|no such tool|invalid (?:tool|arguments?|json)\b|tool \S+ (?:failed|not found|raised))/i,
  /^\{\s*["']error["']\s*:\s*(?!null|None|false|False|""|''|\[\]|\{\}|[\d\s])/,
  /^\{[^{[]*"(?:(?:is_?error)"\s*:\s*true|(?:ok|success)"\s*:\s*false|status"\s*:\s*"error")/i,
  /^[^\n]{0,100}\b(?:command (?:not found|failed)|no such file or directory|timed out|connection refused|permission denied|service unavailable)\b[^\n]{0,100}$/i,
];

/** What each tool was asked and how often it failed. */
export function toolUses(trace: Trace): ToolUse[] {
  const uses = new Map<string, { name: string; calls: number; errors: number; cause: string | null }>();
  for (const { call, reply } of toolRequests(trace)) {
    if (!reply) continue;
    const use = entry(uses, call.name, () => ({ name: call.name, calls: 0, errors: 0, cause: null }));
    const failure = failureIn(reply);
    use.calls++;
    if (failure === null) continue;
    use.errors++;
    use.cause = messagePattern(failure);
  }
  return [...uses.values()];
}

function failureIn(reply: Message): string | null {
  const text = messageText(reply).trim();
  const start = text.slice(0, 400);
  if (start.startsWith(TRACEBACK) || start.includes(`\n${TRACEBACK}`)) return text.slice(text.lastIndexOf("\n") + 1);
  const marked = "is_error" in reply && reply.is_error === true;
  return marked || FAILURES.some((pattern) => pattern.test(start)) ? start : null;
}
