// One agent, as each SDK's users would write it. Each sets only the address, the key and the recorder's `wrap`.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import * as agents from "@openai/agents";
import * as ai from "ai";
import OpenAI from "openai";
import * as z from "zod";

agents.setTracingDisabled(true);
agents.setTraceProcessors([]);

export const SYSTEM = "Be brief.";
export const QUESTION = "What is the sum in this picture?";
const PNG = "iVBORw0KGgo=";
export const IMAGE = `data:image/png;base64,${PNG}`;

const apiKey = "made-up";
const description = "Adds two numbers.";
const operands = z.object({ a: z.number(), b: z.number() });
const add = ({ a, b }) => `${a + b}`;

async function openaiAgent({ agent, baseURL, stream }, { chained }) {
  const { responses } = agent.wrap(new OpenAI({ baseURL, apiKey }));
  const tools = [{ type: "function", name: "add", description, parameters: z.toJSONSchema(operands) }];
  const settings = { model: "gpt-5", instructions: SYSTEM, tools, max_output_tokens: 99, reasoning: { effort: "low" } };
  const content = [
    { type: "input_text", text: QUESTION },
    { type: "input_image", image_url: IMAGE },
  ];
  let body = { ...settings, input: [{ role: "user", content }] };
  for (;;) {
    const { id, output } = await (stream ? responses.stream(body).finalResponse() : responses.create(body));
    const call = output.find(({ type }) => type === "function_call");
    if (!call) return;
    const result = { type: "function_call_output", call_id: call.call_id, output: add(JSON.parse(call.arguments)) };
    body = chained
      ? { ...settings, previous_response_id: id, input: [result] }
      : { ...settings, input: [...body.input, ...output, result] };
  }
}

async function anthropicAgent({ agent, baseURL, stream }) {
  const client = agent.wrap(new Anthropic({ baseURL: new URL(baseURL).origin, apiKey }));
  const tools = [{ name: "add", description, input_schema: z.toJSONSchema(operands) }];
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } };
  const messages = [{ role: "user", content: [{ type: "text", text: QUESTION }, image] }];
  const body = { model: "claude", system: SYSTEM, messages, tools, max_tokens: 99, output_config: { effort: "low" } };
  for (;;) {
    const { content } = await (stream ? client.messages.stream(body).finalMessage() : client.messages.create(body));
    const call = content.find(({ type }) => type === "tool_use");
    if (!call) return;
    const result = { type: "tool_result", tool_use_id: call.id, content: add(call.input) };
    messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  }
}

async function toolRunnerAgent({ agent, baseURL, stream }) {
  const client = agent.wrap(new Anthropic({ baseURL: new URL(baseURL).origin, apiKey }));
  const tools = [betaZodTool({ name: "add", description, inputSchema: operands, run: add })];
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } };
  const messages = [{ role: "user", content: [{ type: "text", text: QUESTION }, image] }];
  await client.beta.messages.toolRunner({ model: "claude", system: SYSTEM, messages, tools, max_tokens: 99, stream });
}

async function vercelAgent({ agent, baseURL, stream }, createProvider, model, providerOptions?) {
  const content = [
    { type: "text", text: QUESTION },
    { type: "image", image: IMAGE },
  ];
  const options = {
    model: createProvider({ baseURL, apiKey, fetch: agent.wrap(fetch) })(model),
    system: SYSTEM,
    messages: [{ role: "user", content }],
    tools: { add: ai.tool({ description, inputSchema: operands, execute: add }) },
    stopWhen: ai.stepCountIs(9),
    providerOptions,
  };
  // `streamText` hands its errors to `onError`, and throws none.
  await (stream ? ai.streamText({ ...options, onError() {} }).consumeStream() : ai.generateText(options));
}

async function agentsSdkAgent({ agent, baseURL, stream }) {
  const modelProvider = new agents.OpenAIProvider({ openAIClient: agent.wrap(new OpenAI({ baseURL, apiKey })) });
  const tools = [agents.tool({ name: "add", description, parameters: operands, execute: add })];
  const content = [
    { type: "input_text", text: QUESTION },
    { type: "input_image", image: IMAGE },
  ];
  const solver = new agents.Agent({ name: "solver", instructions: SYSTEM, tools });
  const runner = new agents.Runner({ modelProvider, tracingDisabled: true });
  await (await runner.run(solver, [{ role: "user", content }], { stream })).completed;
}

export const SDK_AGENTS = {
  openai: (setup) => openaiAgent(setup, { chained: false }),
  "openai, with previous_response_id": (setup) => openaiAgent(setup, { chained: true }),
  "@anthropic-ai/sdk": anthropicAgent,
  "@anthropic-ai/sdk, with toolRunner": toolRunnerAgent,
  "ai on OpenAI": (setup) => vercelAgent(setup, createOpenAI, "gpt-5"),
  "ai on OpenAI, with nothing stored": (setup) =>
    vercelAgent(setup, createOpenAI, "gpt-5", { openai: { store: false } }),
  "ai on Anthropic": (setup) => vercelAgent(setup, createAnthropic, "claude-sonnet-4-5"),
  "@openai/agents": agentsSdkAgent,
};
