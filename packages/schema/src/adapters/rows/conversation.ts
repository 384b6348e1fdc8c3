import { mapList } from "@episodekit/utils";
import { isRawObject, membersOf, type RawObject } from "../../exact/raw.ts";
import type { Fields } from "../fields.ts";
import { integer, text } from "../values.ts";
import { isConversation, listMessages, type Turn, toTurns } from "./messages.ts";
import { isUnknownPart } from "./parts.ts";
import { addStep, isStep } from "./steps.ts";
import { Tree } from "./tree.ts";
import { takeUsageCalls } from "./usage.ts";

interface Conversation {
  /** The task's prompt. */
  readonly prompt: unknown;
  readonly nodes: unknown[];
  readonly calls: RawObject[];
  readonly kept: RawObject;
}

/** A number there is a metric that overwrote the column. */
const messagesOrText = (value: unknown) => (isConversation(value) || isRawObject(value) ? value : undefined);

const listOf = (isItem: (item: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(isItem) ? (value as RawObject[]) : undefined;

const isBranch = (item: unknown) => Array.isArray(membersOf(item).messages);

const isReply = ({ message }: Turn) => message.role === "assistant";

/** A row's messages as a tree, with their calls. A `trajectory`, of steps or of branches, knows more than the chain. */
export function takeConversation(columns: Fields): Conversation {
  const prompt = columns.take("prompt", messagesOrText);
  const opening = listMessages(prompt, "user");
  const chain = toTurns([...opening, ...listMessages(columns.peek("completion", messagesOrText), "assistant")]);
  const steps = columns.take("trajectory", listOf(isStep)) ?? [];
  const branches = columns.take("trajectory", listOf(isBranch)) ?? [];

  const tree = new Tree();
  const added = mapList(steps, (step) => addStep(tree, step));
  // A flat sample no longer says which replies were sampled, so all count.
  for (const { messages } of branches) tree.follow(toTurns(listMessages(messages, "user")), isReply);

  const isChain = tree.nodes.length === 0;
  if (isChain) {
    for (const [i, turn] of chain.entries())
      tree.add(i > 0 ? i - 1 : undefined, turn, i >= opening.length && isReply(turn));
  }
  const onTree = isChain ? chain.length : tree.match(chain).length;
  columns.skip("completion", (value) => onTree === chain.length && messagesOrText(value) !== undefined);

  const stepCalls = added.flatMap(({ call }) => (call ? [call] : []));
  const finalInput = integer(branches.at(-1)?.num_input_tokens);
  const totals = stepCalls.some(({ usage }) => usage) ? [] : takeUsageCalls(columns, nodeOfTotals(tree), finalInput);
  // Only a call that names a message has its tokens counted, so a row that saved no messages gets an empty one.
  if (totals.length > 0 && tree.nodes.length === 0)
    tree.add(undefined, { message: { role: "user", content: "" } }, false);
  const trajectory = [...mapList(added, ({ kept }) => kept), ...mapList(branches, ({ messages: _, ...kept }) => kept)];
  return {
    prompt:
      text(prompt) ??
      (opening.length > 0 ? mapList(chain.slice(0, opening.length), ({ message }) => message) : undefined),
    nodes: tree.nodes,
    calls: [...stepCalls, ...totals],
    kept: {
      prompt: onTree < opening.length ? prompt : undefined,
      messages: Object.keys(tree.kept).length > 0 ? tree.kept : undefined,
      unread_parts: countUnread(tree) || undefined,
      trajectory: trajectory.length > 0 ? trajectory : undefined,
    },
  };
}

/** The node that a row's token totals belong to: its last reply, or with no reply its last message. */
function nodeOfTotals({ nodes }: Tree): number {
  const lastReply = nodes.findLastIndex(({ sampled }) => sampled);
  return lastReply >= 0 ? lastReply : Math.max(0, nodes.length - 1);
}

/** Counted here, so that a run's figures can give the number without going through its messages. */
function countUnread({ nodes, kept }: Tree): number {
  const inReplies = Object.values(kept).flatMap(({ unread }) => (Array.isArray(unread) ? unread : []));
  const inOthers = nodes.flatMap(({ message: { content } }) =>
    Array.isArray(content) ? content.filter(isUnknownPart) : [],
  );
  return inReplies.length + inOthers.length;
}
