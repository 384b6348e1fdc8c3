import * as z from "zod";
import { type Frozen, list, model } from "./fields.ts";
import { message, tool } from "./message.ts";

/** Python writes a non-finite float as null. */
const tokenFloat = z.number().nullable();
const perSampledToken = z.array(tokenFloat).nullish().describe("One value for each true in `mask`.");

const node = model({
  parent: z.int().nullish().describe("The index of the message before this one. A root has none."),
  tools: z.array(tool).nullish().describe("On a root, the tools offered below it."),
  semantic_parents: z
    .array(model({ node: z.int(), type: z.string() }))
    .nullish()
    .describe("Causal links, which may loop and never affect branches."),
  message,
  sampled: z.boolean().default(false).describe("Whether a model call produced the message."),
  timestamp: z.number().default(0).describe("Epoch seconds, or 0 if unknown."),
  token_ids: list(z.int()).describe("The tokens that this message adds to its branch."),
  mask: list(z.boolean()).describe("For each token, whether the model sampled it."),
  is_content: list(z.boolean()).describe("For each token, whether it is content rather than template."),
  logprobs: list(tokenFloat).describe("One value for each true in `mask`, or for each token of a reply without ids."),
  advantages: perSampledToken,
  reference_logprobs: perSampledToken,
  trainer_logprobs: perSampledToken,
  entropies: perSampledToken,
  loss_weights: z.record(z.string(), z.array(tokenFloat)).nullish().describe("Per loss, a weight for each token."),
  weight_versions: z
    .array(model({ version: z.string(), start: z.int(), end: z.int() }))
    .nullish()
    .describe("The weights that sampled each stretch of the completion. `end` is excluded."),
}).meta({ id: "TraceNode", description: "One message in a trace's tree." });

export interface TraceNode extends Frozen<z.output<typeof node>> {}

/** A trace's nodes. Their parents must form a forest: Python loops for ever on a cycle. */
export const nodes = z.array(node).check(({ value, issues }) => {
  const fault = parentFault(value);
  if (fault) issues.push({ code: "custom", input: value, path: [fault.index, "parent"], message: fault.message });
});

function parentFault(nodes: readonly TraceNode[]): { index: number; message: string } | undefined {
  let ordered = true;
  for (let index = 0; index < nodes.length; index++) {
    const parent = nodes[index]?.parent;
    if (parent == null) continue;
    if (parent < 0 || parent >= nodes.length) {
      return { index, message: `there is no node ${parent}: the trace has ${nodes.length}` };
    }
    if (parent >= index) ordered = false;
  }
  if (ordered) return undefined;

  // Each walk towards a root stops at the first node that any walk has seen, so the whole check is linear.
  const firstSeenFrom = new Int32Array(nodes.length).fill(-1);
  for (let start = 0; start < nodes.length; start++) {
    let index: number | null | undefined = start;
    while (index != null && firstSeenFrom[index] === -1) {
      firstSeenFrom[index] = start;
      index = nodes[index]?.parent;
      if (index != null && firstSeenFrom[index] === start) return { index, message: "the parents form a cycle" };
    }
  }
  return undefined;
}
