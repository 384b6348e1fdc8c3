import type { ExportNote, ExportSummary } from "@episodekit/dataset";
import { counted } from "../../output.ts";

/** For each thing that an export tells of: what was done, to what, and why. */
const SENTENCES: Record<Exclude<ExportNote, "held-out">, readonly [verb: string, noun: string, reason: string]> = {
  unread: ["Skipped", "record", "that could not be read"],
  failed: ["Skipped", "episode", "that could not be exported"],
  filtered: ["Skipped", "episode", "that the filters left out"],
  duplicate: ["Skipped", "duplicate", "of an earlier episode (--include-duplicates keeps them)"],
  superseded: ["Skipped", "superseded episode", "of steps that a resume redid (--include-superseded keeps them)"],
  "unmatched-label": ["Left out the labels of", "id", "that no episode has"],
  "trace-filtered": ["Skipped", "trace", "that the filters left out"],
  dropped: ["Skipped", "row", "without messages, as Python does (leave out --upstream to keep them)"],
  oversized: ["Split", "episode", "over 25 MiB into a row for each trace, without native_wrapper"],
  "traceless-row": ["Kept", "episode", "without traces, with an empty trace_id"],
  "field-left-out": ["Left out", "column", "of task fields, past the first 200 (--fields adds any by name)"],
  "no-traces": ["Skipped", "episode", "without traces"],
  "no-messages": ["Skipped", "episode", "without messages"],
  "part-not-in-atif": ["Replaced", "content part", "that ATIF has no place for with a line of text"],
  "fixed-agent": ["Skipped", "trace", "of a fixed agent (--all-agents keeps them)"],
  "failed-trace": ["Skipped", "trace", "that ended in an error (--include-failed keeps them)"],
  "dropped-trace": ["Skipped", "trace", "marked as dropped (--include-dropped keeps them)"],
  evaluation: ["Skipped", "episode", "of a training run's evaluations (--kind eval exports those)"],
  "repeated-row": ["Skipped", "row", "that would repeat another"],
  "arguments-as-text": [
    "Wrote the arguments of",
    "tool call",
    "as JSON text, since datasets would change a number in them",
  ],
  "no-success": ["Skipped", "task", "whose best reward is 0 or less (--min-reward sets another bar)"],
  unscored: ["Skipped", "trace", "without a reward to rank by"],
  "not-best": ["Skipped", "trace", "that --best-per-task left out"],
  "not-paired": ["Skipped", "trace", "between the best and the worst of a group"],
  "lone-attempt": ["Skipped", "trace", "without a rival: one of the same group, task, agent and prompt"],
  "no-gap": ["Skipped", "group", "whose rewards are equal, or closer than --min-gap"],
  "no-pair": [
    "Skipped",
    "group",
    "whose two attempts do not part at an assistant's turn, or have other tools or later images",
  ],
  "no-sampled-turn": ["Skipped", "trace", "without a sampled turn"],
  "abandoned-compaction": ["Skipped", "branch", "of a compaction that the agent abandoned"],
  "no-new-turn": ["Skipped", "branch", "without a new sampled turn"],
  "bad-arguments": ["Skipped", "branch", "with tool arguments that are not a JSON object"],
  "bad-tool-name": ["Skipped", "branch", "with a tool name that OpenAI refuses"],
  "unread-turn": ["Skipped", "branch", "with a reply or a tool call that could not be read"],
  "orphan-tool-result": ["Skipped", "branch", "with a tool result that answers no call"],
  "reasoning-dropped": ["Dropped the reasoning of", "message", "(the trl and prime-rl dialects keep it)"],
  "part-dropped": ["Dropped", "content part", "that this dialect has no place for"],
  "tool-dropped": ["Dropped", "tool definition", "of a kind other than function"],
  "turn-repeated": ["Repeated", "turn", "that branches share: the trl dialect cannot exclude a turn from the loss"],
  "unsampled-turn": ["Kept", "unsampled assistant turn", "in the loss: the trl dialect cannot exclude a turn"],
  "empty-turn": ["Kept", "sampled turn", "with no text and no tool call: such a turn teaches a model to say nothing"],
};

/** A sentence for each kind of note, in a fixed order. */
export function describeNotes(counts: ExportSummary["notes"]): string[] {
  return Object.entries(SENTENCES).flatMap(([note, [verb, noun, reason]]) => {
    const count = counts[note as ExportNote];
    return count ? [`${verb} ${counted(count, noun)} ${reason}.`] : [];
  });
}
