/** Whose fine-tuning format to write: OpenAI's, Hugging Face TRL's or prime-rl's. */
export type SftDialect = "openai" | "trl" | "prime-rl";

export type SftPart =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "image_url"; readonly image_url: { readonly url: string } }
  | { readonly type: "image" };

export interface SftToolCall {
  readonly id: string;
  readonly type: "function";
  /** `arguments` is an object for TRL, and JSON text otherwise. */
  readonly function: { readonly name: string; readonly arguments: unknown };
}

export interface SftMessage {
  readonly role: string;
  readonly tool_call_id?: string | undefined;
  readonly name?: string | undefined;
  readonly content?: string | readonly SftPart[] | undefined;
  readonly reasoning_content?: string | undefined;
  readonly tool_calls?: readonly SftToolCall[] | undefined;
  /** For OpenAI, whether an assistant message is trained on. */
  readonly weight?: 0 | 1 | undefined;
}

export interface SftTool {
  readonly type: "function";
  readonly function: {
    readonly name: string;
    readonly description: string;
    readonly parameters: Readonly<Record<string, unknown>>;
    readonly strict?: boolean | undefined;
  };
}

/** One conversation to train on. Write it with `stringifyExact`. */
export interface SftRow {
  readonly messages: readonly SftMessage[];
  /** For prime-rl, 1 for each message that is trained on. */
  readonly message_loss_mask?: readonly (0 | 1)[];
  readonly tools?: readonly SftTool[];
  /** For TRL, the address or data URL of each `image` part, in order. */
  readonly images?: readonly string[];
}

/** Something that was left out of the rows, or that they will train in spite of the record. */
export type SftNote =
  // An episode or a trace that gave no row.
  | "no-traces"
  | "fixed-agent"
  | "failed-trace"
  | "dropped-trace"
  | "no-sampled-turn"
  // A branch that gave no row.
  | "abandoned-compaction"
  | "no-new-turn"
  | "bad-arguments"
  | "bad-tool-name"
  | "unread-turn"
  | "orphan-tool-result"
  // What a row's dialect has no place for.
  | "reasoning-dropped"
  | "part-dropped"
  | "tool-dropped"
  // A turn that the dialect cannot exclude from the loss.
  | "turn-repeated"
  | "unsampled-turn"
  // A turn that is trained although its row has nothing in it.
  | "empty-turn";
