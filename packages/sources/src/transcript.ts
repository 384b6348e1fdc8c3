import type { SourceEpisode } from "@episodekit/reader";
import { chatMessages, type Fields, fields, items, text } from "@episodekit/recorder/messages";
import type { ContentPart, Message, Usage } from "@episodekit/schema";

export type SourceTrace = NonNullable<SourceEpisode["traces"]>[number];
type Node = NonNullable<SourceTrace["nodes"]>[number];
type SourceCall = NonNullable<SourceTrace["calls"]>[number];

/** The token ids of one model call. The prompt is whole, and not only what the call added. */
export interface Tokens {
  readonly prompt: unknown;
  readonly completion: unknown;
  readonly logprobs: unknown;
}

const numbers = (list: unknown) => (Array.isArray(list) && list.length > 0 ? (list as number[]) : undefined);

/** Builds a trace's tree of messages. Conversations that start alike share their first nodes. */
export class Transcript {
  readonly nodes: Node[] = [];
  readonly calls: SourceCall[] = [];
  /** The node that the next message follows. Undefined starts at the roots. */
  at: number | undefined;
  readonly #children = new Map<string, number>();
  readonly #numbers = new Map<string, number>();
  readonly #kindOfMessage = new Map<Message, number>();
  readonly #unsupported: unknown[] = [];
  readonly #looseTokens: ({ node: number } & Tokens)[] = [];

  /** Moves to this message, which is added unless it is there already. */
  follow(message: Message, timestamp?: number): void {
    this.at = this.next(message) ?? this.#add({ message, timestamp });
  }

  /** The node that has this message and follows the present one. */
  next(message: Message): number | undefined {
    return this.#children.get(`${this.at} ${this.kindOf(message)}`);
  }

  /** Adds a message that a model produced, with its call if the log has one. */
  reply(message: Message, call?: SourceCall, timestamp?: number): void {
    this.at = this.#add({ message, sampled: true, timestamp });
    if (call) this.calls.push({ ...call, node: this.at });
  }

  /** Equal for messages that say the same. Reasoning does not count, since harnesses strip it from the history. */
  kindOf(message: Message): number {
    const known = this.#kindOfMessage.get(message);
    if (known !== undefined) return known;
    const { role, content, tool_calls, tool_call_id } = message;
    // A long text is numbered as it is, since escaping it as JSON would cost more than the rest of its reading.
    const said = Array.isArray(content) ? content : this.#numberOf(`${content ?? ""}`);
    const kind = this.#numberOf(JSON.stringify([role, said, tool_calls, tool_call_id]));
    this.#kindOfMessage.set(message, kind);
    return kind;
  }

  #numberOf(text: string): number {
    return this.#numbers.get(text) ?? this.#numbers.set(text, this.#numbers.size).size - 1;
  }

  #add(node: Node): number {
    this.#children.set(`${this.at} ${this.kindOf(node.message as Message)}`, this.nodes.length);
    return this.nodes.push({ parent: this.at, ...node }) - 1;
  }

  /** Gives the last reply its tokens. A node holds only those that it adds, so ids that do not go on from its branch go to `info`. */
  addTokens(tokens: Tokens): void {
    const [prompt, completion, logprobs] = [tokens.prompt, tokens.completion, tokens.logprobs].map(numbers);
    const { at = 0, nodes } = this;
    const branch: (readonly number[])[] = [];
    for (let node = nodes[at]; node; node = nodes[node.parent ?? -1]) branch.push(node.token_ids ?? []);
    const before = branch.reverse().flat();
    const fits = completion && (logprobs ?? completion).length === completion.length;
    if (prompt && fits && before.every((id, index) => id === prompt[index])) {
      const token_ids = prompt.slice(before.length).concat(completion);
      const mask = token_ids.map((_, index) => index >= token_ids.length - completion.length);
      Object.assign(nodes[at] ?? {}, { token_ids, mask, logprobs });
    } else {
      Object.assign(nodes[at] ?? {}, { logprobs });
      if (prompt || completion) this.#looseTokens.push({ node: at, ...tokens, logprobs: undefined });
    }
  }

  /** Keeps a part that an episode cannot hold in `info`, and gives the text that marks its place. */
  standIn(part: Fields): ContentPart {
    const index = this.#unsupported.push(part) - 1;
    return { type: "text", text: `[${text(part.type) ?? "part"}: info.unsupported_parts[${index}]]` };
  }

  /** Messages in the shape of OpenAI's chat API or of Hugging Face's templates. */
  fromChat(messages: unknown): Message[] {
    return chatMessages(
      items(messages).map(({ function_call, audio, ...message }) => {
        const known = (part: Fields) => (CHAT_PARTS.includes(part.type) ? part : this.standIn(part));
        const content = Array.isArray(message.content) ? items(message.content).map(known) : message.content;
        if (audio) this.standIn({ type: "audio", ...fields(audio) });
        const role = OLDER_ROLES.get(message.role) ?? message.role;
        const isText = content == null || typeof content === "string" || Array.isArray(content);
        return {
          ...message,
          ...(function_call != null && { tool_calls: [{ function: function_call }] }),
          reasoning: message.reasoning ?? message.thinking,
          role,
          content: isText ? content : JSON.stringify(content),
        };
      }),
    );
  }

  /** The members of a trace that this has built. */
  toTrace(info: Fields): Pick<SourceTrace, "nodes" | "calls" | "info"> {
    return {
      nodes: this.nodes,
      calls: this.calls,
      info: Object.assign(
        this.#unsupported.length + this.#looseTokens.length === 0 ? info : { ...info },
        this.#unsupported.length > 0 && { unsupported_parts: this.#unsupported },
        this.#looseTokens.length > 0 && { token_ids: this.#looseTokens },
      ),
    };
  }
}

const CHAT_PARTS: unknown[] = ["text", "image_url"];
const OLDER_ROLES = new Map<unknown, string>([
  ["developer", "system"],
  ["function", "tool"],
]);

/** What a total holds beyond these parts of it. Undefined if that is nothing. */
export function usageBeyond(total: Usage | undefined, parts: readonly (Usage | null | undefined)[]): Usage | undefined {
  const left = (name: Exclude<keyof Usage, symbol>) => {
    const all = total?.[name];
    const rest = parts.reduce((sum, part) => sum - Number(part?.[name] ?? 0), Number(all ?? 0));
    // Costs are floats, whose sums differ in their last digits.
    return rest > 1e-9 ? rest : undefined;
  };
  const usage = {
    prompt_tokens: left("prompt_tokens") ?? 0,
    completion_tokens: left("completion_tokens") ?? 0,
    cached_input_tokens: left("cached_input_tokens"),
    reasoning_tokens: left("reasoning_tokens"),
    cost: left("cost"),
  };
  return Object.values(usage).some(Boolean) ? usage : undefined;
}

/** An episode of one trace, or of one trace and its helpers. They share its task, and it is ok if the first is. */
export function episodeOf(
  episode: Omit<SourceEpisode, "traces">,
  ...traces: readonly Omit<SourceTrace, "task">[]
): { episode: SourceEpisode } {
  const { id, task } = episode;
  const whole = traces.map((trace, index) => ({
    id: id && `${id}-${index}`,
    task,
    is_completed: true,
    ok: true,
    ...trace,
  }));
  return { episode: { ...episode, ok: whole[0]?.ok, is_timeout: whole[0]?.is_timeout, traces: whole } };
}
