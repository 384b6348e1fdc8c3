import { findAssignments } from "./assignments.ts";
import { findShapes } from "./shapes.ts";
import { type Span, spanOf } from "./spans.ts";
import { isSecret } from "./values.ts";

/** The user and password of a URL. A password may hold `@`, so it runs to the last one. */
const USER_INFO = /:\\{0,7}\/\\{0,7}\/(?:([^\s"'<>/?#:@]{0,128}):)?(?!\d+[?#])([^\s"'<>/]{1,2048})@(?!sha256:)/g;
/** Commands that take a password with no name before it. */
const COMMAND_PASSWORD =
  /\b(?:curl [^\n|;]{0,400}?(?<= )(?:-u|--user)[ =]\\{0,7}["']?[\w.@-]{1,64}:|mysql\w{0,8} [^\n|;]{0,200}?(?<= )-p|(?:sshpass|docker login) [^\n|;]{0,200}?(?<= )-p ?|redis-cli [^\n|;]{0,200}?(?<= )-a |IDENTIFIED BY )\\{0,7}["']?([^\s"'\\]{1,256})/g;

/**
 * The secrets that a text gives away by their shape or by what stands before them. In a config, what is named as a
 * credential counts whatever it holds.
 */
export function findSecretsInText(text: string, { inConfig }: { inConfig: boolean; field: string }): Span[] {
  const spans: Span[] = [];
  findShapes(text, spans);
  findAssignments(text, spans, inConfig);
  if (text.includes("@")) findUserInfo(text, spans, inConfig);
  if ((text.includes("-") && / -(?:[pua]|-user)/.test(text)) || text.includes("IDENTIFIED BY")) {
    for (const match of text.matchAll(COMMAND_PASSWORD)) {
      // A short number is a port.
      if (isSecret("password", match[1] ?? "") && !/^\d{1,5}$/.test(match[1] ?? ""))
        spans.push(spanOf(match, "password", match[1]));
    }
  }
  return spans;
}

function findUserInfo(text: string, spans: Span[], inConfig: boolean): void {
  for (const { 0: whole, 1: user, 2: value = "", index } of text.matchAll(USER_INFO)) {
    const isToken = value.length >= 16 && !/[?#]/.test(value) && (inConfig || isSecret("token", value));
    if (user === undefined ? !isToken : !inConfig && !isSecret("password", value)) continue;
    const end = index + whole.length - 1;
    spans.push({ start: end - value.length, end, kind: user === undefined ? "key" : "password" });
  }
}
