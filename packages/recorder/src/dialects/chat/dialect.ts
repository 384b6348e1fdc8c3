import type { Dialect } from "../dialect.ts";
import { readRequest } from "./request.ts";
import { readResponse } from "./response.ts";
import { ChatStream } from "./stream.ts";

/** OpenAI's Chat Completions API, and the many servers that imitate it. */
export const chatDialect: Dialect = {
  endpoint: "/chat/completions",
  readRequest,
  readResponse,
  startStream: () => new ChatStream(),
};
