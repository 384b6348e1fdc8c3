import * as z from "zod";
import { closed, integer, type MigrationTarget, open, tagged, texts, whole } from "./refusal.ts";
import { renderer } from "./renderer.ts";
import { networkPolicy, runtime } from "./runtime.ts";

const textMap = z.record(z.string(), z.string());
const seconds = z.number().positive().nullable();
const limit = integer.nullable();

export const skills = whole(z.array(z.union([z.string(), z.strictObject({ runtime: z.string() })])));

const samplingFields = {
  temperature: z.number().nullable(),
  top_p: z.number().nullable(),
  reasoning_effort: z.string().nullable(),
  max_tokens: limit,
  max_completion_tokens: limit,
};

/** `extra_body` is read as if its fields stood beside the others. */
export const sampling = open({ ...samplingFields, extra_body: open(samplingFields).nullable() }).nullable();

const harness = {
  id: z.string(),
  env: textMap,
  forward_env: texts,
  mcp_header_env: z.record(z.string(), textMap),
  tool_timeout: z.number().positive(),
  disabled_tools: texts.nullable(),
  skills,
};

const connection = {
  base_url: z.string(),
  api_key_var: z.string(),
  headers: textMap,
  headers_from_env: textMap,
  timeout: closed({ connect: seconds, read: seconds, write: seconds, pool: seconds }),
};

const client = (target: MigrationTarget) =>
  z.discriminatedUnion("type", [
    tagged("eval", connection),
    tagged("train", {
      ...connection,
      renderer: renderer(target).nullable(),
      renderer_model_name: z.string().nullable(),
      multiplex: z.int().min(1),
    }),
  ]);

const retryRule = closed({
  type: z.string().nullable(),
  status_code: z.array(z.union([z.int().min(100).max(599), z.string().regex(/^[1-5]xx$/)])).nullable(),
  message: z.string().nullable(),
}).extend({ max_retries: z.int().min(0) });

const retries = closed({ max_retries: z.int().min(0), rules: whole(z.array(retryRule)) });

/** Since 0.4.1, on a task and on an agent. */
export const scoring = (target: MigrationTarget) =>
  closed({
    mode: z.enum(["shared", "isolated"]),
    runtime: runtime(target, "config").nullable(),
    env: textMap.nullable(),
    retries,
    network: networkPolicy.nullable(),
    skip_on_truncated: z.boolean(),
    skip_on_timeout: z.boolean(),
  });

export function agentConfig(target: MigrationTarget) {
  const config = closed({
    harness: open(harness).nullable(),
    runtime: runtime(target, "config"),
    model: z.string().nullable(),
    client: client(target).nullable(),
    sampling,
    max_turns: limit,
    max_input_tokens: limit,
    max_output_tokens: limit,
    max_total_tokens: limit,
    timeout: closed({ setup: seconds, rollout: seconds, finalize: seconds, scoring: seconds }),
    retries,
    network_notice: z.boolean(),
  });
  if (target === "0.4.0") return config;
  return closed({
    ...config.shape,
    harness: open({
      ...harness,
      dialect: z.enum(["auto", "chat_completions", "responses", "anthropic_messages"]),
    }).nullable(),
    scoring: scoring(target),
    deployment: closed({ mode: z.enum(["colocated"]), trust_compose: z.boolean() }),
    max_turn_tokens: integer.positive().nullable(),
  });
}
