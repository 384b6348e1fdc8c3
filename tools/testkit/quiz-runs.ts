import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** A record with one trace. Whatever is not given takes the model's defaults on reading. */
export function quizRecord(id, { idx = 0, reward = 1, messages = [], trace = {}, ...episode } = {}) {
  const task = { type: "Task", key: `task-${idx}`, data: { idx, prompt: `Question ${idx}` } };
  const nodes = messages.map((message, at) => ({
    parent: at === 0 ? null : at - 1,
    message,
    sampled: message.role === "assistant",
  }));
  const only = { id: `${id}-trace`, task, agent: { config: {} }, ok: true, rewards: { correct: { score: reward } } };
  return { id, env: { id: "quiz" }, task, ok: true, traces: [{ ...only, nodes, ...trace }], ...episode };
}

const jsonl = (records) => records.map((value) => `${JSON.stringify(value)}\n`).join("");

export function writeRun(dir, name, records) {
  const path = join(dir, `${name}.jsonl`);
  writeFileSync(path, jsonl(records));
  return path;
}

const ERRORS = [
  { type: "SandboxError", message: "sandbox sb-4f9a2c did not start within 120 s" },
  { type: "ProviderError", status_code: 503, message: "no replica is ready for policy version 17" },
  { type: "HarnessError", message: "tool arguments are not JSON: unterminated string at 412" },
];

/** An invented training run that learns, has an outage around step 32, and is evaluated every tenth step. */
export function trainingRun({ steps = 60, episodesPerStep = 128 } = {}) {
  let seed = 7;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };

  function episode(type, step, number) {
    const idx = Math.floor(number / 4) + (type === "train" ? 1000 + ((step * 13) % 200) : 0);
    const skill = 0.2 + 0.6 * (1 - Math.exp(-step / 22)) - (type === "eval" ? 0.1 : 0) + 0.2 * Math.sin(idx * 12.9);
    const failed = random() < (Math.abs(step - 32) < 2 ? 0.16 : 0.02);
    const cut = random() < 0.14 * Math.exp(-step / 18);
    const tokens = Math.round((500 + 9 * step) * (0.4 + random() + random() ** 3));
    const start = 1_790_000_000 + step * 90;
    const exchange = [
      { role: "user", content: `Question ${idx}` },
      { role: "assistant", content: `Attempt ${number} at step ${step}` },
    ];
    const turns = 1 + Math.floor(5 * random() * random());
    const usage = { prompt_tokens: 240, completion_tokens: tokens, cost: tokens * 6e-7 };
    return quizRecord(`${type}-${step}-${number}`, {
      idx,
      ok: !failed,
      env: { id: idx % 2 === 0 ? "competition-math" : "code-repair" },
      run: { type: "train", id: "run-1", name: "grpo-8b", work: { type, step } },
      messages: Array.from({ length: turns }, () => exchange).flat(),
      trace: {
        ok: !failed,
        agent: { config: { model: "policy-8b" } },
        rewards: failed ? {} : { correct: { score: random() < skill ? 1 : Math.floor(3 * random() ** 2) / 4 } },
        errors: failed ? [ERRORS[Math.floor(3 * random() ** 2)]] : [],
        calls: [{ node: 1, finish_reason: cut ? "length" : "stop", usage }],
        timing: { start, agent: { start, end: start + 2 + tokens / 60 + 6 * random() ** 2 } },
      },
    });
  }

  const batch = (type, step) => Array.from({ length: episodesPerStep }, (_, number) => episode(type, step, number));
  return Array.from({ length: steps + 1 }, (_, step) => [
    ...(step > 0 ? batch("train", step) : []),
    ...(step % 10 === 0 ? batch("eval", step) : []),
  ]).flat();
}
