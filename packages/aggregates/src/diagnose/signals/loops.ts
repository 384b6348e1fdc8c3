import type { Message, Trace } from "@episodekit/schema";
import { messageText } from "../../reply.ts";

/** A text loops if a quarter of it, or this many characters, is one stretch said again and again. */
const LONG_LOOP = 4000;
const PROBES = 12;
const ANCHOR_LENGTH = 24;
const PERIODS_TRIED = 4;
const SAME_TURNS = 6;

/** Whether a sampled message repeats itself, or the agent takes one turn again and again and gets the same answer. */
export function loops({ nodes }: Trace): boolean {
  const turns: Message[][] = [];
  for (const { message, sampled } of nodes) {
    if (!sampled) turns.at(-1)?.push(message);
    else if (textLoops(messageText(message)) || textLoops(message.reasoning_content ?? "")) return true;
    else turns.push([message]);
  }
  let streak = 0;
  return turns.some((turn, index) => {
    streak = sameTurn(turn, turns[index - 1] ?? []) ? streak + 1 : 1;
    return streak >= SAME_TURNS;
  });
}

function sameTurn(turn: readonly Message[], last: readonly Message[]): boolean {
  const calls = ({ tool_calls }: Message) => tool_calls?.map((call) => call.name + call.arguments).join() ?? "";
  // A reply with images has no text to compare, and a screenshot can differ each time.
  const same = (a: Message, b: Message) => (a.content ?? "") === (b.content ?? "") && calls(a) === calls(b);
  return turn.length === last.length && turn.every((message, index) => same(message, last[index] as Message));
}

/** Takes a few anchors, guesses a period from where each occurs again, and measures how far that period holds. */
function textLoops(text: string): boolean {
  if (text.length < 120) return false;
  for (let probe = 0; probe < PROBES; probe++) {
    const at = Math.floor((text.length * probe) / PROBES);
    const anchor = text.slice(at, at + ANCHOR_LENGTH);
    let next = at;
    for (let tries = 0; tries < PERIODS_TRIED; tries++) {
      next = text.indexOf(anchor, next + 1);
      if (next === -1) break;
      if (isLoop(text, at, next - at)) return true;
    }
  }
  return false;
}

function isLoop(text: string, at: number, period: number): boolean {
  let [start, end] = [at, at + period];
  while (start > 0 && text[start - 1] === text[start - 1 + period]) start--;
  while (end < text.length && text[end] === text[end - period]) end++;
  const length = end - start;
  if (length < Math.min(LONG_LOOP, text.length / 4)) return false;
  // Rules, padding and grids of numbers repeat for a reason, but they come to an end.
  if (!/\p{L}/u.test(text.slice(at, at + period))) return length >= 300 && end === text.length;
  return (length >= 120 && length >= 8 * period) || (length >= 200 && length >= 5 * period);
}
