import { isRawObject, isSame, membersOf, type RawObject } from "../../exact/raw.ts";
import { Fields } from "../fields.ts";
import { integer, number, text } from "../values.ts";
import { isConversation, listMessages, toTurns } from "./messages.ts";
import type { Tree, TreeNode } from "./tree.ts";

export const isStep = (item: unknown) => isRawObject(item) && isConversation(item.prompt) && "completion" in item;

/** Adds one model call of a `trajectory`: its prompt as far as that is new, and then its reply. */
export function addStep(tree: Tree, { prompt, completion, ...step }: RawObject): { call?: RawObject; kept: RawObject } {
  const opening = listMessages(prompt, "user");
  const turns = toTurns([...opening, ...listMessages(completion, "assistant")]);
  const path = tree.follow(turns.slice(0, opening.length));
  const [reply, ...after] = turns.slice(opening.length);
  if (!reply) return { kept: step };

  const node = tree.add(path.at(-1), reply, true);
  after.reduce((parent, turn) => tree.add(parent, turn, false), node);
  const call = { node, ...describeCall(step) };
  if (!isRawObject(step.tokens)) return { call, kept: step };

  const tokens = new Fields(step.tokens);
  const before = path.flatMap((index) => tree.nodes[index]?.token_ids ?? []);
  Object.assign(tree.nodes[node] as TreeNode, takeTokens(tokens, before));
  return { call, kept: { ...step, tokens: tokens.rest() } };
}

/** The response is verifiers' own or, in older rows, OpenAI's. A training sample has only the two counts. */
function describeCall(step: RawObject): RawObject {
  const { model, message, choices, usage } = membersOf(step.response);
  const counts = membersOf(usage);
  const prompt_tokens = integer(counts.prompt_tokens ?? step.num_input_tokens);
  const completion_tokens = integer(counts.completion_tokens ?? step.num_output_tokens);
  const reasoning_tokens = integer(
    counts.reasoning_tokens ?? membersOf(counts.completion_tokens_details).reasoning_tokens,
  );
  const isCounted = prompt_tokens !== undefined && completion_tokens !== undefined;
  return {
    model: text(model),
    finish_reason: text(membersOf(Array.isArray(choices) ? choices[0] : message).finish_reason),
    usage: isCounted ? { prompt_tokens, completion_tokens, reasoning_tokens } : undefined,
  };
}

const listWhere = (isItem: (item: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(isItem) ? (value as unknown[]) : undefined;

const tokenIds = listWhere((id) => integer(id) !== undefined);
const logprobs = listWhere((logprob) => logprob === null || number(logprob) !== undefined);

/** A node holds only the tokens that it adds. A prompt that was tokenised anew adds to nothing, so it is kept. */
function takeTokens(tokens: Fields, before: readonly unknown[]): Partial<TreeNode> {
  const prompt = tokens.peek("prompt_ids", tokenIds);
  const completion = tokens.peek("completion_ids", tokenIds);
  if (!prompt || !completion || !isSame(before, prompt.slice(0, before.length))) return {};

  const added = prompt.slice(before.length);
  tokens.take("prompt_ids", tokenIds);
  tokens.take("completion_ids", tokenIds);
  tokens.take(
    "prompt_mask",
    listWhere((bit) => !bit),
  );
  tokens.take(
    "completion_mask",
    listWhere((bit) => bit === 1 || bit === true),
  );
  return {
    token_ids: [...added, ...completion],
    mask: [...added.map(() => false), ...completion.map(() => true)],
    logprobs: tokens.take("completion_logprobs", logprobs),
  };
}
