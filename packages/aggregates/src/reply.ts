import type { Message, Trace } from "@episodekit/schema";

/** A message's text. Its text parts are joined by newlines, and other parts are left out. */
export function messageText({ content }: Message): string {
  if (typeof content === "string") return content;
  return (content ?? []).flatMap((part) => (part.type === "text" ? [part.text ?? ""] : [])).join("\n");
}

/** An agent's answer, stripped: its `root_reply` if it has one, else its last sampled message, else "". */
export function lastReply(trace: Trace): string {
  if (trace.root_reply != null) return strip(trace.root_reply);
  const last = trace.nodes.findLast((node) => node.sampled && node.message.role === "assistant");
  return last ? strip(messageText(last.message)) : "";
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these four separators as white space.
const PYTHON_SPACE = /[\p{White_Space}\x1c-\x1f]/u;

/** Python's `str.strip`. `trim` would keep U+0085 and remove U+FEFF. */
function strip(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && PYTHON_SPACE.test(text.charAt(start))) start++;
  while (start < end && PYTHON_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
