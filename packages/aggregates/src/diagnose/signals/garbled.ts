import type { Message } from "@episodekit/schema";
import { messageText } from "../../reply.ts";

/** A model that loses its way does not find it again, so only the end of a text is read. */
const TAIL_LENGTH = 600;
const MIN_BROKEN_CHARACTERS = 4;
const MIN_SCRIPTS = 3;

/** What decoding makes of tokens that are not whole characters, and control codes that no terminal's output has. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: These control codes are what it looks for.
const BROKEN = /[\ufffd\x00-\x06\x0e-\x1a]/g;
const BEYOND_LATIN = /[\u0400-\u1fff\u3000-\ud7ff]/;
const SCRIPTS = ["Han", "Hangul", "Cyrillic", "Arabic", "Hebrew", "Thai", "Devanagari"].map(
  (script) => new RegExp(`\\p{Script=${script}}`, "u"),
);

/** Whether a message ends in broken characters, or in a jumble of writing systems, as random tokens do. */
export function isGarbled(message: Message): boolean {
  const tail = (messageText(message) || (message.reasoning_content ?? "")).slice(-TAIL_LENGTH);
  if ((tail.match(BROKEN)?.length ?? 0) >= MIN_BROKEN_CHARACTERS) return true;
  return BEYOND_LATIN.test(tail) && SCRIPTS.filter((script) => script.test(tail)).length >= MIN_SCRIPTS;
}
