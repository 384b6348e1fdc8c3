import { isRecord } from "@episodekit/utils";
import type { ModelConfig } from "../config/schema.ts";

type Fields = Readonly<Record<string, unknown>>;

/** Three names for one limit. OpenAI refuses a request that has two. */
const TOKEN_LIMITS = ["max_tokens", "max_completion_tokens", "max_output_tokens"];

/** A request's body with what the run knows added to it. What the agent set itself wins. */
export function withSettings(body: Fields, api: "chat" | "responses", model: ModelConfig, cacheSalt?: string): Fields {
  const { extra_body, ...sampling } = model.sampling;
  const layers = [
    { model: model.name, ...sampling },
    isRecord(extra_body) ? extra_body : {},
    { cache_salt: cacheSalt },
    body,
  ];
  const merged: Record<string, unknown> = Object.assign({}, ...layers);

  const limiting: Fields = layers.findLast((layer) => TOKEN_LIMITS.some((name) => name in layer)) ?? {};
  const limit = TOKEN_LIMITS.find((name) => limiting[name] != null);
  for (const name of TOKEN_LIMITS) delete merged[name];
  if (limit) merged[api === "responses" ? "max_output_tokens" : limit] = limiting[limit];

  const { reasoning_effort: effort, ...rest } = merged;
  if (api === "chat" || effort == null) return merged;
  return { ...rest, reasoning: { effort, ...(isRecord(rest.reasoning) && rest.reasoning) } };
}
