import * as z from "zod";
import { call, recordedError, usage } from "./call.ts";
import { type Frozen, freeForm, list, map, model } from "./fields.ts";
import { tool } from "./message.ts";
import { nodes } from "./node.ts";
import { task } from "./task.ts";
import { timing } from "./timing.ts";

const reward = model({
  score: z.number().describe("Before weighting."),
  weight: z.number().default(1),
}).meta({ id: "Reward", description: "One term of a trace's reward." });

const agent = model({
  config: freeForm.describe("The agent's model, harness, client and limits. Its shape differs between releases."),
  runtime: freeForm.nullish().describe("The sandbox that it ran in."),
  name: z.string().default("agent"),
  trainable: z.boolean().default(true).describe("False for a fixed agent, such as a judge."),
}).meta({ id: "AgentInfo", description: "Who produced a trace." });

const rewrites = list(model({ handler: z.string() }));

const storedTotal = z.int().nullish().describe("A total under the writer's own rules. Derive it again instead.");

/** What verifiers writes on a trace and an episode since 0.4.0. We neither add nor trust them. */
export const storedTotals = {
  num_input_tokens: storedTotal,
  num_output_tokens: storedTotal,
  num_total_tokens: storedTotal,
};

export const trace = model({
  version: z.int().default(1).describe("Reused across layouts, so it says nothing about the shape."),
  id: z.string().min(1),
  verifiers: model({ version: z.string(), commit: z.string().nullish() })
    .nullish()
    .describe("The build that wrote the trace."),
  task,
  agent,
  tools: list(tool),
  nodes: nodes.default(() => []).describe("The messages, as a tree. Each path from a root to a leaf is a branch."),
  calls: list(call),
  mm_token_type_id_map: z.record(z.string(), z.int()).nullish().describe("Multimodal token ids, with their types."),
  request_rewrites: rewrites.describe("The handlers that changed a request."),
  response_rewrites: rewrites.describe("The handlers that changed a response."),
  rewards: map(reward.nullable()).describe("Null means that the reward was not scored."),
  metrics: map(z.number().nullable()).describe("Null means that the metric was not scored."),
  info: map(z.unknown()).describe("Free-form. `legacy` holds what an older shape had no current field for."),
  root_reply: z.string().nullish().describe("The agent's answer, where that is not its last sampled message."),
  extra_usage: list(usage).describe("Calls outside the tree, such as a judge's. Not part of the trace's usage."),
  is_completed: z.boolean().default(false),
  ok: z.boolean().default(false).describe("Stored, not derived: a retry that succeeded is ok and has errors."),
  dropped: z
    .string()
    .nullish()
    .describe("Why the trace is left out of reward means and training. Independent of `ok`."),
  stop_condition: z.string().nullish(),
  is_timeout: z.boolean().nullish(),
  errors: list(recordedError).describe("Oldest first."),
  timing: timing.prefault({}),
  ...storedTotals,
}).meta({ id: "Trace", description: "Everything that one agent did in an episode." });

export interface Reward extends Frozen<z.output<typeof reward>> {}
export interface AgentInfo extends Frozen<z.output<typeof agent>> {}
export interface Trace extends Frozen<z.output<typeof trace>> {}
