import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface ChatBody {
  model: string;
  messages: { role: string; content: string }[];
  stream?: boolean;
  [key: string]: unknown;
}

/** A reply's text, an assistant message with more fields, or a failure. Undefined if the handler wrote its own. */
export type ChatAnswer = string | undefined | { status: number; message?: string } | Reply;

interface Reply {
  content?: string | null;
  reasoning_content?: string;
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string } }[];
  finish_reason?: string;
  usage?: object;
}

/** An OpenAI-compatible endpoint on loopback, closed when the current test ends. It streams when asked to. */
export async function chatServer(
  answer: (body: ChatBody, response: ServerResponse) => ChatAnswer | Promise<ChatAnswer>,
) {
  const requests: ChatBody[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request).catch(() => undefined)) as ChatBody | undefined;
    if (!body) return void response.writeHead(404).end();
    requests.push(body);
    const result = await answer(body, response);
    if (result === undefined) return;
    if (typeof result === "object" && "status" in result) {
      response.writeHead(result.status, { "content-type": "application/json", "retry-after-ms": "1" });
      response.end(JSON.stringify({ error: { message: result.message ?? "scripted failure" } }));
    } else {
      reply(body, typeof result === "string" ? { content: result } : result, response);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, close };
}

function reply(body: ChatBody, { finish_reason, usage, ...message }: Reply, response: ServerResponse) {
  finish_reason ??= message.tool_calls ? "tool_calls" : "stop";
  const prompt_tokens = 10 * body.messages.length;
  usage ??= { prompt_tokens, completion_tokens: 3, total_tokens: prompt_tokens + 3 };
  const head = { id: "chat", created: 1, model: body.model };
  if (!body.stream) {
    const choices = [{ index: 0, message: { role: "assistant", content: null, ...message }, finish_reason }];
    response.writeHead(200, { "content-type": "application/json" });
    return void response.end(JSON.stringify({ ...head, object: "chat.completion", choices, usage }));
  }

  const deltas = [
    { role: "assistant" },
    ...[...(message.reasoning_content ?? "")].map((reasoning_content) => ({ reasoning_content })),
    ...[...(message.content ?? "")].map((content) => ({ content })),
    ...(message.tool_calls ?? []).flatMap(({ function: { name, arguments: text }, ...call }, index) => [
      { tool_calls: [{ index, ...call, function: { name, arguments: "" } }] },
      ...[...text].map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const chunk of chunks) {
    response.write(`data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk })}\n\n`);
  }
  response.end("data: [DONE]\n\n");
}
