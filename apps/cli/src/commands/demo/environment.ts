import { hash } from "node:crypto";
import { type AgentRecorder, startEpisode } from "@episodekit/recorder";
import { draw, type Judge, judgeReply, type Message, solve, type ToyModel } from "./model.ts";

const SIGNS = { sums: "+", products: "*" };
export type Env = keyof typeof SIGNS;

const TASKS_PER_ENV = 24;
const JUDGE_FAILURE_RATE = 0.015;

const parameters = { type: "object", properties: { expression: { type: "string" } }, required: ["expression"] };
const CALCULATOR = { type: "function", function: { name: "calculator", description: "Does arithmetic", parameters } };

export function tasksOf(env: Env) {
  return Array.from({ length: TASKS_PER_ENV }, (_, idx) => {
    const [difficulty, first] = idx % 2 === 0 ? ["easy", 2 + idx / 2] : ["hard", 20 + 3 * idx];
    const prompt = `What is ${first} ${SIGNS[env]} ${2 + ((idx * 3) % 7)}?`;
    return { idx, prompt, answer: solve(prompt), difficulty };
  });
}

export interface Attempt {
  readonly env: Env;
  readonly task: ReturnType<typeof tasksOf>[number];
  readonly model: ToyModel;
  readonly modelName: string;
  /** Training has a judge. An evaluation has none, and only checks the answer. */
  readonly judge?: Judge;
  /** Decides every choice of the model. */
  readonly seed: string;
  /** The run's folder, so that two runs share no episode id. */
  readonly dir: string;
  readonly now: () => number;
}

/** Plays and records one episode. */
export async function play({ env, task, model, modelName, judge, seed, dir, now }: Attempt) {
  const episode = startEpisode({ env, task, now, id: hash("sha256", `${dir} ${seed}`).slice(0, 32) });
  const solver = episode.agent({ name: "solver" });
  const messages: Message[] = [{ role: "user", content: task.prompt }];
  const firstReply = model.reply(messages, seed);
  await solver.run(async () => {
    const request = { model: modelName, messages, tools: [CALCULATOR] };
    await record(solver, request, firstReply);
    const [call] = firstReply.tool_calls ?? [];
    if (!call) return;
    messages.push(firstReply, { role: "tool", tool_call_id: call.id, content: `${solve(call.function.arguments)}` });
    await record(solver, request, model.reply(messages, seed));
  });
  solver.reward("correct", solver.reply === `The answer is ${task.answer}.`, { weight: judge ? 0.1 : 1 });

  if (judge) {
    const grader = episode.agent({ name: "judge", trainable: false });
    const content = `${task.prompt} The student says: "${solver.reply}" Is the student right?`;
    const verdict = draw(`${seed} outage`) < JUDGE_FAILURE_RATE ? undefined : judgeReply(judge, content);
    await grader.run(() => record(grader, { model: "toy-judge", messages: [{ role: "user", content }] }, verdict));
    solver.reward("judge", grader.reply === "Yes", { weight: 0.9 });
  }
  return { episode: episode.finish(), firstReply };
}

/** Passes a request and its reply through the recorder, with no network. A missing reply is recorded as an outage. */
async function record(
  agent: AgentRecorder,
  request: { model: string; messages: Message[]; tools?: object[] },
  message?: Message,
) {
  const tokens = (value: unknown) => Math.ceil(JSON.stringify(value).length / 8);
  const respond = async () => {
    if (!message) return Response.json({ error: { message: "The judge is overloaded." } }, { status: 503 });
    const choices = [{ message, finish_reason: message.tool_calls ? "tool_calls" : "stop" }];
    const usage = { prompt_tokens: tokens(request.messages), completion_tokens: tokens(message) };
    return Response.json({ model: request.model, choices, usage });
  };
  const init = { method: "POST", body: JSON.stringify(request) };
  await (await agent.wrap(respond)("http://toy.invalid/v1/chat/completions", init)).text();
}
