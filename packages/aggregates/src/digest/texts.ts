// The fields that hold an episode's texts by role.
import type { Episode, Message, Trace } from "@episodekit/schema";
import { messageText } from "../reply.ts";
import { toolRequests } from "../tool-requests.ts";

const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/**
 * JSON as a person reads it, with `\"` as a quote and `\u00e9` as é. JSON that was cut short is decoded too. Any other
 * text, such as the input of a custom tool, is returned as it is.
 */
export function unescapeJson(text: string): string {
  return /^\s*(\{\s*"|\[\s*["{[]|")/.test(text) ? text.replace(ESCAPE, (found) => JSON.parse(`"${found}"`)) : text;
}

/** The texts and numbers inside JSON. None if the text is no JSON. */
function valuesInJson(text: string): string[] {
  const values: string[] = [];
  try {
    JSON.parse(text, (_, value) => void (typeof value === "object" || values.push(String(value))));
  } catch {}
  return values;
}

const withRole = ({ nodes }: Trace, ...roles: string[]): Message[] =>
  nodes.flatMap(({ message }) => (roles.includes(message.role) ? message : []));

/** Only sampled turns are the model's own. The others are examples in a prompt, or turns that were sent again. */
const sampled = ({ nodes }: Trace): Message[] =>
  nodes.flatMap((node) => (node.sampled && node.message.role === "assistant" ? node.message : []));

const callsTo = (trace: Trace, tool?: string) =>
  toolRequests(trace).filter(({ call }) => tool === undefined || call.name === tool);

const TEXTS = {
  /** Its system and developer messages. */
  system: (trace) => withRole(trace, "system", "developer").map(messageText),
  /** Its user messages. */
  user: (trace) => withRole(trace, "user").map(messageText),
  /** The replies that its models wrote. Examples in a prompt are not among them. */
  assistant: (trace) => [...sampled(trace).map(messageText), trace.root_reply],
  /** The reasoning that came with those replies. */
  reasoning: (trace) => sampled(trace).map((message) => message.reasoning_content),
  /** The name of each tool that was called. */
  tool: (trace) => callsTo(trace).map(({ call }) => call.name),
  /** The arguments of each tool call. `tool_arguments.NAME` has those of one tool. */
  tool_arguments: (trace, tool) => callsTo(trace, tool).map(({ call }) => call.arguments),
  /** What each tool answered. `tool_result.NAME` has the answers of one tool. */
  tool_result: (trace, tool) =>
    tool === undefined
      ? withRole(trace, "tool").map(messageText)
      : callsTo(trace, tool).map(({ reply }) => reply && messageText(reply)),
  /** Why each model call ended, such as `length`. */
  finish_reason: ({ calls }) => calls.map((call) => call.finish_reason),
} satisfies Record<string, (trace: Trace, tool?: string) => readonly (string | null | undefined)[]>;

export const TEXT_FIELDS = Object.keys(TEXTS);

/** `tool_arguments.NAME` and `tool_result.NAME` are those of one tool. */
const JSON_FIELD = /^(tool_arguments|tool_result)(?:\.(.+))?$/s;

export const isTextField = (name: string) => Object.hasOwn(TEXTS, name) || JSON_FIELD.test(name);

/** Whether a field holds what was said, as opposed to the names of tools and of finish reasons. */
export const isMessageField = (name: string) => isTextField(name) && name !== "tool" && name !== "finish_reason";

function writtenTexts(traces: readonly Trace[], name: string): string[] {
  const [, field = name, tool] = JSON_FIELD.exec(name) ?? [];
  return traces.flatMap((trace) => TEXTS[field as keyof typeof TEXTS](trace, tool).flatMap((text) => text || []));
}

/** The values of a text field, each once. */
export function textsOf({ traces }: Episode, name: string): string[] {
  const texts = writtenTexts(traces, name);
  return [...new Set(JSON_FIELD.test(name) ? texts.map(unescapeJson) : texts)];
}

/** What a condition on a text field is tried on. Each argument also stands alone, so that `=` and `^` can match it. */
export function searchedTexts(traces: readonly Trace[], name: string): string[] {
  const texts = writtenTexts(traces, name);
  if (name.startsWith("tool_arguments")) return texts.flatMap((text) => [unescapeJson(text), ...valuesInJson(text)]);
  return name.startsWith("tool_result") ? texts.flatMap(readingsOf) : texts;
}

/** A tool's result is shown as it was written, and may be JSON, so it is searched both ways. */
export const readingsOf = (result: string): string[] => [...new Set([result, unescapeJson(result)])];
