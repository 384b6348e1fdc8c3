import type { OpenAiClient } from "./agent-recorder.ts";
import type { Fetch } from "./tap-fetch.ts";

const ADVICE = `wrap() takes an openai client, an @anthropic-ai/sdk client, or a fetch function.
  For the Vercel AI SDK: createOpenAI({ fetch: agent.wrap(fetch) })
  For the OpenAI Agents SDK: new OpenAIProvider({ openAIClient: agent.wrap(new OpenAI()) })`;

/** A copy of a client, or a `fetch`, whose requests go through `record`. Throws for anything else. */
export function wrapTarget(target: unknown, record: (send: Fetch) => Fetch): unknown {
  const client: Partial<OpenAiClient<unknown>> & { fetch?: Fetch; languageModel?: unknown } = Object(target);
  if (typeof client.withOptions === "function") return client.withOptions({ fetch: record(client.fetch ?? fetch) });
  // A provider of the Vercel AI SDK is a function too.
  if (typeof target === "function" && !client.languageModel) return record(target as Fetch);
  throw new TypeError(ADVICE);
}
