import { anthropicDialect } from "./anthropic/dialect.ts";
import { chatDialect } from "./chat/dialect.ts";
import type { Dialect } from "./dialect.ts";
import { responsesDialect } from "./responses/dialect.ts";

/** The dialect for a POST to this path, or nothing if it asks no model for a reply. */
export type Router = (path: string) => Dialect | undefined;

/** Ways to a model that no dialect reads. Passing them through in silence would give an ok trace with calls missing. */
const UNSUPPORTED = [
  /\/(completions|v1\/complete|messages\/batches|responses\/compact)$/,
  /:(stream)?(generateContent|rawPredict)$/i, // Gemini, Vertex AI
  /\/model\/.+\/(converse|invoke)[a-z-]*$/, // Bedrock
  /\/ai\/language-model$/, // Vercel's AI Gateway
  /\/(api\/(chat|generate)|v[12]\/chat)$/, // Ollama, Cohere
  /\/threads(\/[^/]+)?\/runs(\/[^/]+\/submit_tool_outputs)?$/, // OpenAI's Assistants
  /\/(v1|agents)\/sessions(\/[^/]+\/events)?$/, // Agents that Anthropic or OpenAI run on their own servers
];

/** One router serves an episode, so that an agent can continue a response that another agent got. */
export function createRouter(): Router {
  const responses = responsesDialect();
  const anthropic = anthropicDialect();
  return (path) => {
    if (path.endsWith("/chat/completions")) return chatDialect;
    if (path.endsWith("/responses")) return responses;
    if (path.endsWith("/messages")) return anthropic;
    const endpoint = UNSUPPORTED.map((route) => route.exec(path)?.[0]).find(Boolean);
    return endpoint ? unsupportedDialect(endpoint) : undefined;
  };
}

function unsupportedDialect(endpoint: string): Dialect {
  const refuse = () => {
    throw new Error(`A call to ${endpoint} cannot be recorded. Use the Chat Completions, Responses or Messages API.`);
  };
  return { endpoint, readRequest: refuse, readResponse: refuse, startStream: refuse };
}
