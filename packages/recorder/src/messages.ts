// The recorder's reading of providers' JSON, for code that has saved requests and replies and makes no call.
export { toMessages as chatMessages } from "./dialects/chat/messages.ts";
export { toTool } from "./dialects/common.ts";
export { toMessages as responsesMessages } from "./dialects/responses/messages.ts";
export { toUsage } from "./dialects/usage.ts";
export { type Fields, fields, finite, integer, items, text } from "./loose.ts";
