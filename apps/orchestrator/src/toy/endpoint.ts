import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { errorMessage } from "@episodekit/utils";
import { ownEndpoints } from "../env/own-endpoints.ts";

interface ChatRequest {
  readonly model: string;
  readonly messages: readonly { readonly content: string }[];
}

/** A reply of one token. */
export interface Reply {
  readonly token: string;
  readonly logprob: number;
}

/** Serves functions from a prompt to a reply as an OpenAI-compatible endpoint, on a free loopback port. */
export async function serveModels(models: ReadonlyMap<string, (prompt: string) => Reply>) {
  function complete({ model, messages }: ChatRequest) {
    const prompt = messages.at(-1)?.content ?? "";
    const reply = models.get(model)?.(prompt);
    const message = { role: "assistant", content: reply?.token };
    const choice = { index: 0, message, finish_reason: "stop", logprobs: reply && { content: [reply] } };
    const usage = { prompt_tokens: prompt.split(" ").length, completion_tokens: 1 };
    return JSON.stringify({ model, choices: [choice], usage });
  }

  const server = createServer(async (request, response) => {
    try {
      const completion = complete((await json(request)) as ChatRequest);
      response.writeHead(200, { "content-type": "application/json" }).end(completion);
    } catch (error) {
      const body = JSON.stringify({ error: { message: errorMessage(error) } });
      response.writeHead(400, { "content-type": "application/json" }).end(body);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  ownEndpoints.add(url);
  server.on("close", () => ownEndpoints.delete(url));
  return { url, close: () => server.close().closeAllConnections() };
}
