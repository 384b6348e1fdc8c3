// An OpenAI-compatible endpoint for trying the examples: node mock-model.mjs [PORT]
// It uses the calculator two times in three, and otherwise gets the sum wrong.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

let questions = 0;

function answer({ role, content }) {
  if (role === "tool") return { content };
  const [a, b] = content.match(/\d+/g).map(Number);
  if (++questions % 3 === 0) return { content: `${a + b + 10}` };
  return {
    tool_calls: [{ id: "call_1", type: "function", function: { name: "add", arguments: JSON.stringify({ a, b }) } }],
  };
}

const server = createServer(async (request, response) => {
  try {
    const { messages } = await json(request);
    const message = { role: "assistant", ...answer(messages.at(-1)) };
    const choices = [{ index: 0, message, finish_reason: message.tool_calls ? "tool_calls" : "stop" }];
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: 12 * messages.length, completion_tokens: 4 } }));
  } catch {
    response.writeHead(400).end("Ask for the sum of two numbers.");
  }
});
server.listen(Number(process.argv[2] ?? 8000), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}/v1`);
});
