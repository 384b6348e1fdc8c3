// An Inspect sample's messages and model events, as a tree with its calls.
import { type Fields, fields, finite, integer, items, text, toTool } from "@episodekit/recorder/messages";
import { type ContentPart, type Message, stringifyExact, type Tool, type Usage } from "@episodekit/schema";
import { mapStrings } from "@episodekit/schema/exact";
import { seconds } from "../common.ts";
import { Transcript, usageBeyond } from "../transcript.ts";
import { inRanges } from "./log-file.ts";

const FINISH_REASONS = new Map<unknown, string>([
  ["stop", "stop"],
  ["tool_calls", "tool_calls"],
  ["length", "length"],
  ["max_tokens", "length"],
  ["model_length", "length"],
]);

/** Older releases wrote `tc://`. */
const ATTACHMENT = /^(?:attachment|tc):\/\/(.*)/s;

export class Conversation {
  readonly transcript = new Transcript();
  readonly tools = new Map<string, Tool>();
  /** The calls of graders and other helpers, which are no part of the attempt. */
  readonly extraUsage: Usage[] = [];
  readonly #attachments: Fields;
  readonly #converted = new Map<Fields, Message>();
  /** For each kind of message that a model produced, the last node that has it. */
  readonly #replies = new Map<number, number | undefined>();

  constructor(sample: Fields) {
    // Releases of 2024 kept events and attachments under `transcript`.
    const older = fields(sample.transcript);
    this.#attachments = fields(sample.attachments ?? older.content);
    const pool = items(fields(sample.events_data).messages);
    // Before events had an `origin`, only the span or step around a call showed that a scorer made it.
    const scoring = new Set<unknown>();
    for (const event of items(sample.events ?? older.events)) {
      const isScorer = event.type === "scorer" || event.type === "scorers";
      if (isScorer && (event.event === "span_begin" || event.action === "begin")) scoring.add(event.id ?? event.name);
      else if (event.event === "span_end" || (isScorer && event.action === "end"))
        scoring.delete(event.id ?? event.name);
      if (event.event !== "model") continue;
      const usage = event.cache === "read" ? undefined : toUsage(fields(event.output).usage);
      if (event.origin == null ? scoring.size === 0 : event.origin === "agent") this.#addCall(event, pool, usage);
      else if (usage) this.extraUsage.push(usage);
    }
    this.#addRest(items(sample.messages));
    this.#addUncounted(sample);
  }

  #addCall(event: Fields, pool: readonly Fields[], usage: Usage | undefined): void {
    const { transcript } = this;
    const output = fields(event.output);
    const [choice] = items(output.choices);
    const { temperature, top_p, max_tokens, reasoning_effort } = fields(event.config);
    const [start, end] = [seconds(event.timestamp), seconds(event.completed)];
    const error = text(event.error);
    const call = {
      model: text(event.model),
      sampling: {
        temperature: finite(temperature),
        top_p: finite(top_p),
        max_tokens: integer(max_tokens),
        reasoning_effort: text(reasoning_effort),
      },
      usage,
      time: { start, end },
      error: error === undefined ? undefined : toError(this.resolve(error)),
    };
    for (const tool of items(event.tools)) {
      if (!this.tools.has(`${tool.name}`)) this.tools.set(`${tool.name}`, toTool(this.resolve(tool)));
    }
    if (!choice || error !== undefined || event.pending) {
      transcript.calls.push(call);
      return;
    }

    transcript.at = undefined;
    const input = event.input_refs ? inRanges(pool, event.input_refs) : items(event.input);
    for (const message of input) transcript.follow(this.message(message));
    const reply = this.message(fields(choice.message));
    const finish_reason = FINISH_REASONS.get(choice.stop_reason);
    const native_finish_reason = finish_reason ? undefined : text(choice.stop_reason);
    transcript.reply(reply, { ...call, finish_reason, native_finish_reason }, end);
    this.#replies.set(transcript.kindOf(reply), transcript.at);
    const logprobs = items(fields(choice.logprobs).content).map((token) => finite(token.logprob) ?? null);
    if (logprobs.length > 0) transcript.addTokens({ prompt: undefined, completion: undefined, logprobs });
  }

  /** Adds what the final conversation has after its last reply that an event shows, which without events is all of it. */
  #addRest(final: readonly Fields[]): void {
    const { transcript } = this;
    const nodeOf = (message: Fields | undefined) =>
      message && this.#replies.get(transcript.kindOf(this.message(message)));
    const last = final.findLastIndex((message) => nodeOf(message) !== undefined);
    transcript.at = nodeOf(final[last]);
    for (const message of final.slice(last + 1)) {
      const isReply = message.role === "assistant" && message.source === "generate" && this.#replies.size === 0;
      if (isReply) transcript.reply(this.message(message));
      else transcript.follow(this.message(message));
    }
  }

  /** The sample's totals may hold more than its events do. A log with no events has at least its last call's usage. */
  #addUncounted(sample: Fields): void {
    const { calls, nodes } = this.transcript;
    const totals = Object.values(fields(sample.model_usage)).flatMap((usage) => toUsage(usage) ?? []);
    const output = fields(sample.output);
    const node = nodes.findLastIndex(({ sampled }) => sampled);
    if (calls.length === 0 && node >= 0) {
      const finish_reason = FINISH_REASONS.get(items(output.choices)[0]?.stop_reason);
      calls.push({ node, finish_reason, usage: totals.length === 1 ? totals[0] : toUsage(output.usage) });
    }
    const counted = [...calls.map(({ usage }) => usage as Usage | undefined), ...this.extraUsage];
    const rest = usageBeyond(totals.reduce(addUsage, { prompt_tokens: 0, completion_tokens: 0 }), counted);
    if (rest) this.extraUsage.push(rest);
  }

  /** A value with the text of each attachment in the place of its name. */
  resolve<Value>(value: Value): Value {
    const lookUp = (name: string) => text(this.#attachments[ATTACHMENT.exec(name)?.[1] ?? ""]) ?? name;
    return (typeof value === "string" ? lookUp(value) : mapStrings(value, lookUp)) as Value;
  }

  message(written: Fields): Message {
    const message = this.#converted.get(written) ?? this.#toMessage(written);
    this.#converted.set(written, message);
    return message;
  }

  #toMessage(message: Fields): Message {
    const role = text(message.role) ?? "user";
    const parts = items(message.content).map((part) => this.resolve(part));
    const said = parts.filter(({ type }) => type !== "reasoning").map((part) => this.#toPart(part));
    const isPlain = role === "assistant" || said.length === 1;
    const joined =
      isPlain && said.every(({ type }) => type === "text") ? said.map((part) => part.text).join("\n") : said;
    const content = typeof message.content === "string" ? this.resolve(message.content) : joined;
    if (role === "tool") {
      const error = text(fields(message.error).message) ?? text(message.tool_error);
      return {
        role,
        tool_call_id: text(message.tool_call_id) ?? "",
        name: text(message.function),
        // This is what Inspect shows the model of a call that failed.
        content: error === undefined ? content : `Error: ${this.resolve(error)}`,
      };
    }
    if (role !== "assistant") return { role, content };

    const thoughts = parts.filter(({ type }) => type === "reasoning");
    const readable = thoughts.flatMap(
      (part) => (part.redacted ? undefined : text(part.reasoning)) ?? text(part.summary) ?? [],
    );
    const calls = items(message.tool_calls).map((call) => ({
      id: text(call.id) ?? "",
      name: text(call.function) ?? "",
      arguments: stringifyExact(this.resolve(call.arguments ?? {})),
    }));
    return {
      role,
      content,
      reasoning_content: text(readable.join("\n")) ?? this.resolve(text(message.reasoning)),
      tool_calls: calls.length > 0 ? calls : undefined,
    };
  }

  #toPart(part: Fields): ContentPart {
    if (part.type === "text") return { type: "text", text: text(part.text) ?? "" };
    if (part.type === "image") return { type: "image_url", image_url: { url: text(part.image) ?? "" } };
    return this.transcript.standIn(part);
  }
}

/** Inspect counts cache reads and writes apart from `input_tokens`. An episode counts the writes inside. */
function toUsage(reported: unknown): Usage | undefined {
  const usage = fields(reported);
  if (reported == null) return undefined;
  function read(name: string): number | undefined {
    const value = integer(usage[name]);
    if (value !== undefined || usage[name] == null) return value;
    throw new Error(`its usage has ${name} ${stringifyExact(usage[name])}, which is not a whole number`);
  }
  return {
    prompt_tokens: (read("input_tokens") ?? 0) + (read("input_tokens_cache_write") ?? 0),
    completion_tokens: read("output_tokens") ?? 0,
    cached_input_tokens: read("input_tokens_cache_read"),
    reasoning_tokens: read("reasoning_tokens"),
    cost: finite(usage.total_cost),
  };
}

const addUsage = (a: Usage, b: Usage): Usage => ({
  prompt_tokens: a.prompt_tokens + b.prompt_tokens,
  completion_tokens: a.completion_tokens + b.completion_tokens,
  cached_input_tokens: (a.cached_input_tokens ?? 0) + (b.cached_input_tokens ?? 0),
  reasoning_tokens: (a.reasoning_tokens ?? 0) + (b.reasoning_tokens ?? 0),
  cost: (a.cost ?? 0) + (b.cost ?? 0),
});

/** Inspect stores an exception as its `repr`, which starts with its class. */
export function toError(message: string, traceback?: string) {
  return { type: /^([A-Z]\w*)\(/.exec(message)?.[1] ?? "Error", message, traceback };
}
