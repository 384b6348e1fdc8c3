import * as z from "zod";
import { type Frozen, model, openEnum } from "./fields.ts";
import { span } from "./timing.ts";

export const recordedError = model({
  type: z.string().describe("The name of the exception's class."),
  message: z.string(),
  status_code: z.int().nullish().describe("The provider's HTTP status."),
  traceback: z.string().nullish(),
}).meta({ id: "RecordedError", description: "An error that an episode, a trace or a call met." });

export const usage = model({
  prompt_tokens: z.int().describe("Input tokens, not counting cache reads."),
  completion_tokens: z.int(),
  cached_input_tokens: z.int().nullish(),
  reasoning_tokens: z.int().nullish().describe("Already counted in `completion_tokens`."),
  cost: z.number().nullish().describe("As the provider reported it."),
}).meta({ id: "Usage", description: "The tokens and cost of model calls. What was not reported is absent, not 0." });

export const sampling = z.looseObject({
  temperature: z.number().nullish(),
  top_p: z.number().nullish(),
  reasoning_effort: z.string().nullish(),
  max_tokens: z.int().nullish(),
});

export const call = model({
  node: z.int().nullish().describe("The index of the reply that it produced."),
  model: z.string().nullish(),
  sampling: sampling.nullish().describe("The request's generation settings."),
  endpoint: z.string().nullish(),
  finish_reason: openEnum("stop", "length", "tool_calls").nullish(),
  native_finish_reason: z
    .string()
    .nullish()
    .describe("The provider's own reason, where `finish_reason` has no value for it, such as `content_filter`."),
  usage: usage.nullish(),
  time: span.prefault({}),
  error: recordedError.nullish(),
  policy: model({ code: z.string(), paths: z.array(z.string()) })
    .nullish()
    .describe("A network policy that changed the request."),
  acp: model({ request_id: z.string() }).nullish().describe("The harness's own id for the request."),
}).meta({ id: "Call", description: "One request to a model, whether or not it succeeded." });

export interface RecordedError extends Frozen<z.output<typeof recordedError>> {}
export interface Usage extends Frozen<z.output<typeof usage>> {}
export interface Call extends Frozen<z.output<typeof call>> {}
