import * as z from "zod";
import type { Episode } from "../model/episode.ts";
import type { Task } from "../model/task.ts";
import { agentConfig, sampling, skills } from "./agent-config.ts";
import { refusedInMessage } from "./messages.ts";
import { integer, open, type Path, type Refusal, refusedBy, whole } from "./refusal.ts";
import { runtimeInfo } from "./runtime.ts";

// What the reader of verifiers 0.4.0 asks of an episode, beyond what our own model does.

const some = (shape: z.ZodRawShape) => z.object(shape).partial();

const task = some({
  data: open({ id: z.string(), agent_user: z.string(), skills, artifact_max_bytes: integer.positive() }),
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

const trace = some({
  task,
  agent: some({ config: agentConfig, runtime: runtimeInfo }),
  tools,
  nodes: z.array(node),
  calls: z.array(call),
  mm_token_type_id_map: whole(z.record(z.string().regex(/^-?\d+$/), z.int())),
  state: whole(z.object({ artifacts: z.record(z.string(), z.string().nullable()).optional() })),
});

const run = z.union([
  z.object({ type: z.literal("eval") }),
  z.object({ type: z.literal("train"), work: z.object({ type: z.enum(["train", "eval"]) }) }),
]);

const episodeFields = some({
  task,
  run: whole(run, "neither an evaluation nor a training run with its work"),
  traces: z.array(trace),
});

/** Everything in an episode that the reader of verifiers 0.4.0 would refuse. */
export function* findRefusals(episode: Episode): Generator<Refusal> {
  yield* refusedBy(episodeFields, episode);
  yield* refusedInPrompt(episode.task, ["task"]);
  for (const [t, trace] of episode.traces.entries()) {
    yield* refusedInPrompt(trace.task, ["traces", t, "task"]);
    for (const [n, { message }] of trace.nodes.entries()) {
      yield* refusedInMessage(message, ["traces", t, "nodes", n, "message"]);
    }
  }
}

function* refusedInPrompt({ data: { prompt } }: Task, path: Path): Generator<Refusal> {
  if (prompt == null || typeof prompt === "string") return;
  for (const [index, message] of prompt.entries()) yield* refusedInMessage(message, [...path, "data", "prompt", index]);
}
