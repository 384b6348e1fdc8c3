import { type Episode, type Message, stringifyExact, type TaskData } from "@episodekit/schema";
import { exactMember } from "@episodekit/schema/exact";
import { taskKey } from "../episode.ts";
import { messageText } from "../reply.ts";
import { findField } from "./data-fields.ts";

const EXCERPT_LENGTH = 160;

export interface TaskDigest {
  readonly key: string;
  /** Its position in its taskset. As text, because some tasksets number their tasks by a 64-bit hash. */
  readonly index: string | null;
  readonly name: string | null;
  /** The start of its prompt. */
  readonly prompt: string;
  /**
   * A hash of its whole prompt, system prompt and images included, which shows whether two prompts differ. Null if it has none.
   */
  readonly promptHash: number | null;
  /** The value of the `taskField` that was asked for, as text. */
  readonly field: string | null;
}

export function digestTask(episode: Episode, field: string | undefined): TaskDigest | null {
  const key = taskKey(episode);
  if (key === null) return null;
  const { data } = episode.task;
  return {
    key,
    index: textOf(data, "idx"),
    name: data.name ?? (typeof data.id === "string" ? data.id : null),
    prompt: excerpt(promptOf(episode)),
    promptHash: hashPrompt(data),
    field: field === undefined ? null : (fieldOf(data, field) ?? namedFieldOf(episode, field)),
  };
}

/** What to call a task: its name, else its index, else the start of its key. */
export function taskLabel({ name, index, key }: TaskDigest): string {
  return name || (index === null ? key.slice(0, 12) : `#${index}`);
}

/** The start of a text, as a copy: a bare slice would keep the whole text in memory. */
export function excerpt(text: string): string {
  return text.length <= EXCERPT_LENGTH ? text : ` ${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…`.slice(1);
}

function promptOf({ task, traces }: Episode): string {
  const { prompt } = task.data;
  if (typeof prompt === "string") return prompt;
  const message =
    prompt?.findLast(({ role }) => role === "user") ??
    traces[0]?.nodes.find((node) => node.message.role === "user")?.message;
  return message ? messageText(message) : "";
}

/** FNV-1a over the texts alone, so that a prompt has one hash as a string and as a list of messages. */
function hashPrompt({ system_prompt, prompt }: TaskData): number | null {
  if (prompt == null) return null;
  const textsOf = ({ content }: Message) =>
    typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? part.image_url?.url ?? "");
  const texts = typeof prompt === "string" ? [prompt] : prompt.flatMap(textsOf);
  let hash = 0x811c9dc5 | 0;
  for (const text of [system_prompt ?? "", ...texts]) {
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  }
  return hash;
}

function fieldOf(data: TaskData, path: string): string | null {
  const keys = Object.hasOwn(data, path) ? [path] : path.split(".");
  const last = keys.pop() as string;
  let holder: unknown = data;
  for (const key of keys) holder = has(holder, key) ? holder[key] : undefined;
  return has(holder, last) ? textOf(holder, last) : null;
}

/** The field as `--where` would find it, which includes a classic row's `info`. */
function namedFieldOf(episode: Episode, path: string): string | null {
  const value = findField(episode, /^(task|info)\./.test(path) ? path : `task.${path}`);
  return value === undefined ? null : typeof value === "string" ? value : JSON.stringify(value);
}

function has(holder: unknown, key: string): holder is Record<string, unknown> {
  return typeof holder === "object" && holder !== null && Object.hasOwn(holder, key);
}

function textOf(holder: Readonly<Record<string, unknown>>, key: string): string | null {
  const value = holder[key];
  if (value == null) return null;
  if (typeof value === "string") return value;
  // Only an integer that JavaScript has rounded needs its spelling. Any other would make the text depend on `exact`.
  return Number.isInteger(value) && !Number.isSafeInteger(value)
    ? stringifyExact(exactMember(holder, key))
    : JSON.stringify(value);
}
