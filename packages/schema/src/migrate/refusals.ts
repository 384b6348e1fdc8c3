import * as z from "zod";
import type { Episode } from "../model/episode.ts";
import { hasNetworkPolicy, type Task } from "../model/task.ts";
import { agentConfig, sampling, scoring, skills } from "./agent-config.ts";
import { refusedInMessage } from "./messages.ts";
import { integer, type MigrationTarget, open, type Path, type Refusal, refusedBy, whole } from "./refusal.ts";
import { networkPolicy, runtime } from "./runtime.ts";

const some = (shape: z.ZodRawShape) => z.object(shape).partial();

const task = (target: MigrationTarget) =>
  some({
    data: open({
      id: z.string(),
      agent_user: z.string(),
      skills,
      artifact_max_bytes: integer.positive(),
      ...(target !== "0.4.0" && { scoring: scoring(target), network: whole(networkPolicy) }),
    }),
  });

const tools = z.array(open({}));

const floats = z.custom<unknown[]>().refine((list) => !list.includes(null), "holds a non-finite number");

/** In JSON a tensor's bytes have become text, from which they cannot be read back. */
const tensor = whole(z.null(), "a tensor cannot be read from JSON");

const link = z.strictObject({ node: z.int().min(0), type: z.string().regex(/^[A-Za-z][\w.:-]{0,127}$/) });

const node = some({
  tools,
  semantic_parents: whole(z.array(link)),
  renderer_token_ids: whole(z.array(z.int()).nullable()),
  logprobs: floats,
  advantages: floats,
  reference_logprobs: floats,
  trainer_logprobs: floats,
  entropies: floats,
  loss_weights: z.record(z.string(), floats),
  routed_experts: tensor,
  sampling_mask: tensor,
});

const call = some({
  sampling,
  finish_reason: whole(z.enum(["stop", "length", "tool_calls"]), "unknown finish reason"),
  acp: whole(z.strictObject({ request_id: z.string().regex(/^[\w.:-]{1,128}$/) })),
});

/** Since 0.4.1, a node's token ids are an array of int32. */
const newerNode = node.extend({ token_ids: z.array(z.int32()).optional(), top_logprobs: tensor });

const trace = (target: MigrationTarget) =>
  some({
    task: task(target),
    agent: some({ config: agentConfig(target), runtime: runtime(target, "info") }),
    tools,
    nodes: z.array(target === "0.4.0" ? node : newerNode),
    calls: z.array(call),
    mm_token_type_id_map: whole(z.record(z.string().regex(/^-?\d+$/), z.int())),
    state: whole(z.object({ artifacts: z.record(z.string(), z.string().nullable()).optional() })),
  });

const run = z.union([
  z.object({ type: z.literal("eval") }),
  z.object({ type: z.literal("train"), work: z.object({ type: z.enum(["train", "eval"]) }) }),
]);

const built = new Map<MigrationTarget, z.ZodType>();

/** What a release of verifiers asks of an episode, beyond what our own model does. */
export function targetSchema(target: MigrationTarget): z.ZodType {
  const schema =
    built.get(target) ??
    some({
      task: task(target),
      run: whole(run, "neither an evaluation nor a training run with its work"),
      traces: z.array(trace(target)),
    });
  built.set(target, schema);
  return schema;
}

/** Everything in an episode that the target's reader would refuse. */
export function* findRefusals(episode: Episode, target: MigrationTarget): Generator<Refusal> {
  yield* refusedBy(targetSchema(target), episode);
  yield* refusedInTask(episode.task, ["task"], target);
  for (const [t, trace] of episode.traces.entries()) {
    yield* refusedInTask(trace.task, ["traces", t, "task"], target);
    for (const [n, { message }] of trace.nodes.entries()) {
      yield* refusedInMessage(message, ["traces", t, "nodes", n, "message"]);
    }
  }
}

function* refusedInTask({ data }: Task, path: Path, target: MigrationTarget): Generator<Refusal> {
  const { prompt, network_allow: allow = ["*"], network_block: block = [] } = data;
  // 0.4.1 ignores the old lists, so a task that was confined would be run again with the whole network.
  const isConfined = allow.join() !== "*" || block.length > 0;
  const policy = { allow, block };
  if (target !== "0.4.0" && isConfined && !hasNetworkPolicy(data) && z.validate(networkPolicy, policy)) {
    yield {
      path: [...path, "data", "network"],
      reason: "it replaces network_allow and network_block",
      replacement: policy,
    };
  }
  if (prompt == null || typeof prompt === "string") return;
  for (const [index, message] of prompt.entries()) yield* refusedInMessage(message, [...path, "data", "prompt", index]);
}
