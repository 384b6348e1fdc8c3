import { stringifyExact } from "@episodekit/schema";
import { withNumberedCalls } from "./call-ids.ts";
import type { SftMessage, SftRow, SftTool } from "./types.ts";

/** A preference pair in TRL's conversational layout. Write it with `stringifyExact`. */
export interface DpoRow {
  readonly prompt: readonly SftMessage[];
  /** It starts with an assistant's turn, as does `rejected`. */
  readonly chosen: readonly SftMessage[];
  readonly rejected: readonly SftMessage[];
  readonly tools?: readonly SftTool[];
  readonly images?: readonly string[];
}

/**
 * Pairs two rows of `sftRows` in the `trl` dialect. The prompt is all that they share, up to the first assistant's
 * turn in which they differ by more than the ids of calls. Undefined if there is no such turn, if they were offered
 * different tools or images, or if an image comes after that turn, where TRL has no place for one.
 */
export function dpoRow(better: SftRow, worse: SftRow): DpoRow | undefined {
  const { messages, ...rest } = better;
  const others = withNumberedCalls(worse.messages);
  const fork = withNumberedCalls(messages).findIndex((message, index) => !isSame(message, others[index]));
  const [prompt, chosen, rejected] = [messages.slice(0, fork), messages.slice(fork), worse.messages.slice(fork)];
  const isPair = fork > 0 && chosen[0]?.role === "assistant" && rejected[0]?.role === "assistant";
  if (!isPair || !isSame(better.tools, worse.tools) || !isSame(better.images, worse.images)) return undefined;
  return [...chosen, ...rejected].some(hasImage) ? undefined : { prompt, chosen, rejected, ...rest };
}

const isSame = (a: unknown, b: unknown) => stringifyExact(a ?? null) === stringifyExact(b ?? null);

const hasImage = ({ content }: SftMessage) =>
  typeof content === "object" && content.some(({ type }) => type === "image");
