// One simulated attempt at a task: its messages, its outcome and its rewards.
import type { Conditions, Environment } from "./plan.ts";
import type { Random } from "./random.ts";

const WORDS =
  "so the sum of both terms is then even and we can check each case by hand first but it follows that".split(" ");
const LOOPS = [
  "Wait, let me check that again. ",
  "the ",
  "!",
  "I need to find the value of x, so I will start over.\n",
];
const BACKGROUND_ERRORS = [
  { type: "HarnessError", message: "tool arguments are not JSON: unterminated string at 412" },
  { type: "ProviderError", status_code: 429, message: "rate limit reached, retry in 20 s" },
];
const OUTAGE = { type: "SandboxError", message: "sandbox sb-4f9a2c did not start within 120 s" };
const MISTAKES = ["Error: no such file: notes.txt", 'Traceback (most recent call last):\n  File "<cell>"\nKeyError: 3'];

const sigmoid = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));
const rounded = (value: number) => Math.round(value * 1e4) / 1e4;
const prose = (random: Random, words: number) => Array.from({ length: words }, () => random.pick(WORDS)).join(" ");

/** What the attempts of one group share. */
export interface Group {
  readonly ease: number;
  readonly wordiness: number;
  readonly fails: boolean;
  /** The score that all of them get, if the reward is stuck. */
  readonly stuckAt: number | undefined;
}

export function attempt(random: Random, env: Environment, now: Conditions, group: Group, trained: boolean) {
  const { chance, normal } = random;
  const failsAlone = chance(now.errors * (1 - env.groupFailures));
  const error = chance(now.outage) ? OUTAGE : group.fails || failsAlone ? random.pick(BACKGROUND_ERRORS) : undefined;
  if (error) return { ok: false, errors: [error], stop_condition: "error" };

  const relativeLength = group.wordiness * Math.exp(0.45 * normal());
  const cut = chance(now.truncation * Math.sqrt(group.wordiness));
  const loop = random.pick(LOOPS);
  const reply = prose(random, 28) + (chance(now.loops) ? ` ${loop.repeat(Math.ceil(600 / loop.length))}` : ".");
  const messages = [
    { role: "user", content: "Solve it." },
    ...toolTurns(random, env, now),
    { role: "assistant", content: reply },
  ];
  const nodes = messages.map((message, at) => ({
    parent: at === 0 ? null : at - 1,
    message,
    sampled: message.role === "assistant",
    ...(trained && at === messages.length - 1 && tokenLists(random, now.gap)),
  }));

  const skill = now.skill + group.ease;
  const scores = {
    correct: { score: env.binary ? Number(chance(sigmoid(skill))) : rounded(sigmoid(skill + normal())), weight: 1 },
    judge: { score: rounded(sigmoid(now.judge + 0.4 * group.ease + 0.8 * normal())), weight: 0.5 },
    format: { score: Number(chance(now.format)), weight: 0.2 },
    verbosity: { score: rounded(Math.min(1, (now.tokens * relativeLength) / 16_000)), weight: -0.1 },
  };
  const rewards = Object.entries(scores)
    .filter(([name]) => name === "correct" || env.components.includes(name))
    .map(([name, { score, weight }]) => [name, { score: group.stuckAt ?? score, weight }]);
  const usage = { prompt_tokens: 200, completion_tokens: Math.ceil(now.tokens * relativeLength) };
  return {
    ok: true,
    nodes,
    calls: [{ node: nodes.length - 1, finish_reason: cut ? "length" : "stop", usage }],
    rewards: Object.fromEntries(rewards),
    stop_condition: "agent_completed",
  };
}

function toolTurns(random: Random, env: Environment, now: Conditions) {
  return Array.from({ length: env.tools ? random.whole(1, 3) : 0 }, (_, turn) => {
    const [id, name] = [`call-${turn}`, random.pick(["search", "python"])];
    const broken = name === "search" && random.chance(now.brokenTool);
    const result = random.chance(now.toolErrors) ? random.pick(MISTAKES) : `0 errors. ${prose(random, 4)}`;
    return [
      { role: "assistant", tool_calls: [{ id, name, arguments: JSON.stringify({ input: prose(random, 3) }) }] },
      { role: "tool", tool_call_id: id, content: broken ? '{"error": "search index unavailable (503)"}' : result },
    ];
  }).flat();
}

/** A few tokens stand for the whole reply. Most gaps are small, and a few are much larger. */
function tokenLists(random: Random, gap: number) {
  const logprobs = Array.from({ length: 12 }, () => -rounded(random.between(0.01, 3)));
  const trainer = (logprob: number) => logprob + gap * random.normal() * (random.chance(0.03) ? 3 : 0.9);
  return {
    token_ids: logprobs.map(() => random.whole(0, 999)),
    mask: logprobs.map(() => true),
    logprobs,
    trainer_logprobs: logprobs.map((logprob) => rounded(Math.min(0, trainer(logprob)))),
  };
}
