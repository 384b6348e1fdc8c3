import type { SftDialect } from "./types.ts";

export interface Dialect {
  /** How a turn is left out of the loss, if it can be: by its own `weight`, or by a mask beside the messages. */
  readonly lossMask: "weight" | "column" | false;
  readonly reasoning: boolean;
  /** `json` is text that must hold an object, since the trainer parses it on loading. */
  readonly arguments: "text" | "json" | "object";
  /** Whether a tool's result names the tool. Where it does not, it must name the call. */
  readonly namedResults: boolean;
  /** `column` puts placeholders in the messages, and the images beside them. TRL counts none in a tool's result. */
  readonly images: "user-only" | "inline" | "column";
  /** Whether a turn with only tool calls goes without `content`. Chat templates need text there. */
  readonly bareCalls?: boolean;
  readonly toolName?: RegExp;
}

const DIALECTS: Record<SftDialect, Dialect> = {
  openai: {
    lossMask: "weight",
    reasoning: false,
    arguments: "text",
    namedResults: false,
    images: "user-only",
    bareCalls: true,
    toolName: /^[\w-]{1,64}$/,
  },
  trl: { lossMask: false, reasoning: true, arguments: "object", namedResults: true, images: "column" },
  "prime-rl": { lossMask: "column", reasoning: true, arguments: "json", namedResults: true, images: "inline" },
};

export function dialectNamed(name: SftDialect): Dialect {
  if (Object.hasOwn(DIALECTS, name)) return DIALECTS[name];
  throw new RangeError(`Unknown SFT dialect ${JSON.stringify(name)}: use ${Object.keys(DIALECTS).join(", ")}.`);
}
