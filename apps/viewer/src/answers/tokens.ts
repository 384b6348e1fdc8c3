import { advantageOf, messageText } from "@episodekit/aggregates";
import type { Trace, TraceNode } from "@episodekit/schema";
import { format } from "@episodekit/utils";
import { type NodeTokens, SIGNALS, type Signal, type Tokens } from "../api.ts";

/** The text of each token, or null for an id that the tokenizer does not have. */
export type Decode = (ids: readonly number[]) => (string | null)[];

type Values = readonly (number | null)[];

/** What a message records for each of its sampled tokens. */
function recorded(
  node: TraceNode,
  advantage: number | null,
): Record<Exclude<Signal, "mask">, Values | null | undefined> {
  const { logprobs, trainer_logprobs: trainer } = node;
  const gap = (value: number | null, at: number) =>
    value === null || logprobs[at] == null ? null : value - logprobs[at];
  return {
    logprob: logprobs,
    // Some writers record one advantage for the whole trace.
    advantage: node.advantages ?? (advantage === null ? null : new Array(sampledCount(node)).fill(advantage)),
    entropy: node.entropies,
    mismatch: trainer?.length === logprobs.length ? trainer.map(gap) : null,
  };
}

const sampledCount = ({ token_ids, mask, logprobs }: TraceNode) =>
  token_ids.length > 0 ? mask.filter(Boolean).length : logprobs.length;

/** What some message of the trace can be coloured by. */
export function signalsOf(trace: Trace): Signal[] {
  const { nodes } = tokensOf(trace, undefined);
  return SIGNALS.filter((signal) => nodes.some(({ values }) => values[signal]));
}

export function tokensOf(trace: Trace, decode: Decode | undefined): Tokens {
  const advantage = advantageOf(trace);
  let [misfits, unknown] = [0, 0];

  const nodes = trace.nodes.flatMap((node, index): NodeTokens[] => {
    const ids = node.token_ids.length > 0 ? node.token_ids : null;
    const [sampled, mask] = [sampledCount(node), ids ? node.mask : node.logprobs.map(() => true)];
    const values: { [S in Signal]?: Values } = ids && mask.length === ids.length ? { mask: mask.map(Number) } : {};
    for (const [signal, list] of Object.entries(recorded(node, advantage))) {
      if (!list?.length) continue;
      let next = 0;
      if (list.length !== sampled || (ids && !values.mask)) misfits++;
      else values[signal as Signal] = mask.map((isSampled) => (isSampled ? (list[next++] ?? null) : null));
    }
    if (Object.keys(values).length === 0) return [];
    const decoded = ids && decode?.(ids);
    unknown += decoded?.filter((text) => text === null).length ?? 0;
    const lone = !ids && sampled === 1 ? [messageText(node.message)] : null;
    return [{ node: index, ids, texts: decoded?.map((text, at) => text ?? `⟨${ids?.[at]}⟩`) ?? lone, values }];
  });

  const notes = [
    nodes.some(({ ids, texts }) => ids && !texts) &&
      "Tokens are shown as ids. To read them, start the viewer with --tokenizer and the model's tokenizer.json.",
    nodes.some(({ ids, texts }) => !ids && !texts) &&
      "The token ids were not recorded, so each token is shown as a dot.",
    unknown > 0 && `The tokenizer does not have ${format.plural(unknown, "token")} here. It may be another model's.`,
    misfits > 0 && `Not shown: ${format.plural(misfits, "list")} of values whose length does not match the mask.`,
  ];
  return { nodes, notes: notes.filter((note) => note !== false) };
}
