import { branches, unreadParts } from "@episodekit/aggregates";
import type { Episode, Message, Trace, TraceNode } from "@episodekit/schema";
import { mapStrings } from "@episodekit/schema/exact";
import { checkListedSize } from "../listed-size.ts";
import { Conversation } from "./conversation.ts";
import { type Dialect, dialectNamed } from "./dialects.ts";
import type { SftDialect, SftNote, SftRow } from "./types.ts";

export interface SftOptions {
  /** `openai` by default. */
  readonly dialect?: SftDialect | undefined;
  /** Also takes the traces of fixed agents, such as judges. */
  readonly allAgents?: boolean | undefined;
  /** Also takes the traces that failed. */
  readonly includeFailed?: boolean | undefined;
  /** Also takes the traces that are marked `dropped`. */
  readonly includeDropped?: boolean | undefined;
  /** Told each time that something is left out, or is trained in spite of the record. */
  readonly onNote?: ((note: SftNote) => void) | undefined;
}

/**
 * An episode's conversations for supervised fine-tuning: one for each branch, cut after its last sampled turn.
 * In the dialects of OpenAI and prime-rl, every sampled turn is trained in exactly one row. TRL cannot leave a turn out
 * of the loss, so there a turn that two rows share is trained in both, and `onNote` is told.
 */
export function sftRows(
  episode: Episode,
  { dialect = "openai", onNote = () => {}, ...choices }: SftOptions = {},
): SftRow[] {
  const rules = dialectNamed(dialect);
  if (episode.traces.length === 0) onNote("no-traces");
  const traces = episode.traces.filter((trace) => {
    const reason = reasonToSkip(trace, choices);
    if (reason) onNote(reason);
    return !reason;
  });
  checkListedSize(traces);
  return traces.flatMap((trace) => conversations(trace, rules, onNote));
}

const isTurn = (node: TraceNode) => node.sampled && node.message.role === "assistant";

/** Whether a reply that lost a part is now empty, or lacks the call that the next message answers. */
const isBroken = ({ content, tool_calls }: Message, next: Message | undefined) =>
  !tool_calls?.length && (!content || next?.role === "tool");

function reasonToSkip(trace: Trace, { allAgents, includeFailed, includeDropped }: SftOptions): SftNote | undefined {
  if (!trace.agent.trainable && !allAgents) return "fixed-agent";
  // Since 0.4.0 the condition names what failed, as in `sandbox_error`.
  const failed = !trace.ok || /(^|_)error$/.test(trace.stop_condition ?? "");
  if (failed && !includeFailed) return "failed-trace";
  if (trace.dropped != null && !includeDropped) return "dropped-trace";
  return trace.nodes.some(isTurn) ? undefined : "no-sampled-turn";
}

function conversations(trace: Trace, dialect: Dialect, onNote: (note: SftNote) => void): SftRow[] {
  const rows: SftRow[] = [];
  const trained = new Set<number>();
  const nodeAt = (index: number) => trace.nodes[index] as TraceNode;

  for (const branch of branches(trace)) {
    const whole = branch.indexes();
    const path = whole.slice(0, whole.findLastIndex((index) => isTurn(nodeAt(index))) + 1);
    const fresh = new Set(path.filter((index) => isTurn(nodeAt(index)) && !trained.has(index)));
    if (!branch.trainable || fresh.size === 0) {
      onNote(branch.trainable ? "no-new-turn" : "abandoned-compaction");
      continue;
    }

    const conversation = new Conversation(dialect, nodeAt(path[0] as number).tools ?? trace.tools);
    for (const [place, index] of path.entries()) {
      const { message, sampled } = nodeAt(index);
      conversation.add(message, fresh.has(index));
      const unread = unreadParts(trace, index);
      if (unread.length > 0 && isBroken(message, trace.nodes[path[place + 1] ?? -1]?.message)) {
        conversation.refusal ??= "unread-turn";
      }
      for (const _ of unread) conversation.notes.push("part-dropped");
      if (message.role === "assistant" && !fresh.has(index) && !dialect.lossMask) {
        conversation.notes.push(sampled ? "turn-repeated" : "unsampled-turn");
      }
    }
    if (conversation.refusal) {
      // Its turns stay untrained, for a later branch to take.
      onNote(conversation.refusal);
      continue;
    }

    for (const note of conversation.notes) onNote(note);
    for (const index of fresh) trained.add(index);
    // A tokenizer raises on half of a surrogate pair.
    rows.push(mapStrings(conversation.row, (text) => text.toWellFormed()));
  }
  return rows;
}
