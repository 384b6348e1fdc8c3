// What more than one API spells alike.
import type { Call, ContentPart, Tool } from "@episodekit/schema";
import { type Fields, fields, finite, integer, items, text } from "../loose.ts";

export const textPart = (value: unknown): ContentPart => ({ type: "text", text: text(value) ?? "" });

export const imagePart = (url: unknown): ContentPart => ({ type: "image_url", image_url: { url: text(url) ?? "" } });

/** An episode holds text and images only. Leaving another part out would record a prompt that the model never saw. */
export function unsupportedPart({ type }: Fields): never {
  throw new Error(`A message with a \`${type}\` part cannot be recorded: an episode holds only text and images.`);
}

/** For a request that refers to something that only the server has. */
export function unknownId(field: string): never {
  throw new Error(`The request's \`${field}\` names something that this episode has not recorded. Send the messages.`);
}

/** A tool's declaration with all its own settings, such as a grammar, but without an MCP server's credentials. */
export function toTool(declared: Fields): Tool {
  const settings = Object.entries(declared).filter(([key]) => !/^(authorization|headers)$/i.test(key));
  const type = text(declared.type) ?? "function";
  return {
    ...Object.fromEntries(settings),
    type: type === "function" ? undefined : type,
    name: text(declared.name) ?? text(declared.server_label) ?? text(declared.mcp_server_name) ?? type,
    namespace: text(declared.namespace),
    description: text(declared.description) ?? "",
    parameters: fields(declared.parameters),
    strict: typeof declared.strict === "boolean" ? declared.strict : undefined,
  };
}

/** Of the declarations of one tool, the last. */
export function distinctTools(tools: readonly Tool[]): Tool[] {
  return [...new Map(tools.map((tool) => [JSON.stringify([tool.namespace, tool.name, tool.type]), tool])).values()];
}

/** Settings are taken by name, because the rest of a body can hold anything: user ids, a proxy's credentials. */
export function toSampling(body: Fields, otherSettings: readonly string[]): Call["sampling"] {
  return {
    temperature: finite(body.temperature),
    top_p: finite(body.top_p),
    reasoning_effort: text(body.reasoning_effort),
    max_tokens: integer(body.max_tokens),
    ...Object.fromEntries(otherSettings.map((name) => [name, body[name] ?? undefined])),
  };
}

/** The body with the `effort` of its setting `name` moved to `reasoning_effort`, where verifiers keeps it. */
export function liftEffort(body: Fields, name: string): Fields {
  const { effort, ...rest } = fields(body[name]);
  return { ...body, reasoning_effort: effort, [name]: Object.keys(rest).length > 0 ? rest : undefined };
}

/** One figure for each token. A list with a gap is left out whole, since the rest would be misaligned. */
export function toLogprobs(tokens: unknown): number[] | undefined {
  const logprobs = items(tokens).map((token) => finite(token.logprob));
  return logprobs.every((logprob) => logprob !== undefined) ? logprobs : undefined;
}
