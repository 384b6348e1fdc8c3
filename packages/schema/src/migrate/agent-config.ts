import * as z from "zod";
import { closed, integer, open, tagged, texts, whole } from "./refusal.ts";
import { renderer } from "./renderer.ts";
import { runtimeConfig } from "./runtime.ts";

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

const harness = open({
  id: z.string(),
  env: textMap,
  forward_env: texts,
  mcp_header_env: z.record(z.string(), textMap),
  tool_timeout: z.number().positive(),
  disabled_tools: texts.nullable(),
  skills,
});

const connection = {
  base_url: z.string(),
  api_key_var: z.string(),
  headers: textMap,
  headers_from_env: textMap,
  timeout: closed({ connect: seconds, read: seconds, write: seconds, pool: seconds }),
};

const client = z.discriminatedUnion("type", [
  tagged("eval", connection),
  tagged("train", {
    ...connection,
    renderer: renderer.nullable(),
    renderer_model_name: z.string().nullable(),
    multiplex: z.int().min(1),
  }),
]);

const retryRule = closed({
  type: z.string().nullable(),
  status_code: z.array(z.union([z.int().min(100).max(599), z.string().regex(/^[1-5]xx$/)])).nullable(),
  message: z.string().nullable(),
}).extend({ max_retries: z.int().min(0) });

export const agentConfig = closed({
  harness: harness.nullable(),
  runtime: runtimeConfig,
  model: z.string().nullable(),
  client: client.nullable(),
  sampling,
  max_turns: limit,
  max_input_tokens: limit,
  max_output_tokens: limit,
  max_total_tokens: limit,
  timeout: closed({ setup: seconds, rollout: seconds, finalize: seconds, scoring: seconds }),
  retries: closed({ max_retries: z.int().min(0), rules: whole(z.array(retryRule)) }),
  network_notice: z.boolean(),
});
