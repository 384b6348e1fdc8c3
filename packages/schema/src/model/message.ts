import * as z from "zod";
import { type Frozen, freeForm, map, model, openEnum } from "./fields.ts";

const contentPart = model({
  type: openEnum("text", "image_url"),
  text: z.string().nullish().describe("The text of a `text` part."),
  image_url: model({ url: z.string() }).nullish().describe("The address or data URL of an `image_url` part."),
}).meta({ id: "ContentPart", description: "One piece of a message's content." });

const toolCall = model({
  id: z.string().describe("What the tool's reply names as its `tool_call_id`."),
  type: openEnum("function", "custom").nullish(),
  name: z.string(),
  namespace: z.string().nullish(),
  arguments: z.string().describe("The model's raw text, which may not be JSON."),
}).meta({ id: "ToolCall", description: "A model's request to run a tool." });

export const message = model({
  role: openEnum("system", "user", "assistant", "tool"),
  tool_call_id: z.string().nullish().describe("On a tool message, the call that it answers."),
  content: z.union([z.string(), z.array(contentPart)]).nullish(),
  reasoning_content: z.string().nullish().describe("An assistant's visible reasoning."),
  tool_calls: z.array(toolCall).nullish(),
  provider_state: z.array(freeForm).nullish().describe("Opaque items that the provider wants back on the next turn."),
  name: z.string().nullish().describe("On a tool message, the tool's name."),
}).meta({ id: "Message", description: "One chat message." });

export const tool = model({
  type: openEnum("function").nullish(),
  name: z.string(),
  namespace: z.string().nullish(),
  description: z.string().default(""),
  parameters: map(z.unknown()).describe("The JSON Schema of the tool's arguments."),
  strict: z.boolean().nullish(),
}).meta({ id: "Tool", description: "A tool that was offered to the model." });

export interface ContentPart extends Frozen<z.output<typeof contentPart>> {}
export interface ToolCall extends Frozen<z.output<typeof toolCall>> {}
export interface Message extends Frozen<z.output<typeof message>> {}
export interface Tool extends Frozen<z.output<typeof tool>> {}
