import type { ContentPart, Message } from "../model/message.ts";
import type { Path, Refusal } from "./refusal.ts";

const ROLES = new Set(["system", "user", "assistant", "tool"]);

const isKnown = ({ type, text, image_url }: ContentPart) =>
  (type === "text" && text != null) || (type === "image_url" && image_url != null);

/** Our `Message` is one open type. Python has a class for each role, each with its own required fields. */
export function* refusedInMessage(message: Message, path: Path): Generator<Refusal> {
  const { role, content, tool_call_id, tool_calls } = message;
  const at = (...keys: Path) => [...path, ...keys];

  // Upstream's recorder files every other role, `developer` too, under `user`.
  if (!ROLES.has(role)) yield { path: at("role"), reason: "unknown role", replacement: "user" };
  if (role === "tool" && tool_call_id == null) yield { path: at("tool_call_id"), reason: "missing", replacement: "" };

  if (role === "assistant") {
    if (Array.isArray(content)) {
      const replacement = content.map((part: ContentPart) => (part.type === "text" ? (part.text ?? "") : "")).join("");
      yield { path: at("content"), reason: "an assistant's content must be text", replacement };
    }
    for (const [index, { type }] of (tool_calls ?? []).entries()) {
      if (type != null && type !== "function" && type !== "custom") {
        yield { path: at("tool_calls", index, "type"), reason: "unknown type" };
      }
    }
  } else if (content == null) {
    yield { path: at("content"), reason: "missing", replacement: "" };
  } else if (typeof content !== "string" && !content.every(isKnown)) {
    yield { path: at("content"), reason: "unknown content part", replacement: content.filter(isKnown) };
  }
}
