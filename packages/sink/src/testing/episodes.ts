import { type Episode, stringifyEpisode, toEpisode } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import type { EpisodeBatch, MetricsBatch } from "../contract.ts";

export const ENVIRONMENT = "contract-env";
export const MODEL = "contract-model";

interface Sketch {
  readonly id?: string;
  readonly text?: string;
  readonly error?: string;
  /** The first is the policy, and the others are fixed agents. */
  readonly agents?: readonly string[];
  readonly info?: unknown;
}

export function makeEpisode({
  id = crypto.randomUUID(),
  text = "4",
  error,
  info = {},
  agents = ["agent"],
}: Sketch = {}): Episode {
  // Recent, since a destination may refuse old records.
  const start = Math.floor(Date.now() / 1000);
  const task = { type: "Task", data: { idx: 0, prompt: "What is 2 + 2?" } };
  const errors = error === undefined ? [] : [{ type: "ProviderError", message: error }];
  const traces = agents.map((name, index) => ({
    id: crypto.randomUUID(),
    task,
    agent: { name, trainable: index === 0, config: { model: MODEL } },
    nodes: [
      { message: { role: "user", content: task.data.prompt } },
      { parent: 0, sampled: true, message: { role: "assistant", content: text } },
    ],
    rewards: { correct: error === undefined ? { score: 1 } : null },
    is_completed: true,
    ok: error === undefined,
    errors,
    info,
    timing: { start },
  }));
  const ok = error === undefined;
  return toEpisode({ id, env: { id: ENVIRONMENT }, task, ok, errors: traces.length > 0 ? [] : errors, traces });
}

export const makeEpisodes = (count: number): Episode[] => Array.from({ length: count }, () => makeEpisode());

export const failedEpisodes = (): Episode[] => [
  makeEpisode({ error: "the provider answered 500" }),
  makeEpisode({ error: "the sandbox did not start", agents: [] }),
  makeEpisode({ agents: ["solver", "judge"] }),
];

const ODD_TEXTS = [
  "two\nlines\r\nand\u2028separators\u2029",
  `"quoted", 'single'); -- \\ %s $1 \${x} {{x}} <b>`,
  "\u0000\u001b[31m\u007f",
  "日本語 é 🚢 \u202eright to left",
  "half of a pair: \ud83d",
  "",
  "long ".repeat(40_000),
];

export const oddEpisodes = (): Episode[] => [
  ...ODD_TEXTS.map((text) => makeEpisode({ text })),
  ...["it's/an id", "é 🚢%20"].map((id) => makeEpisode({ id: `${id}-${crypto.randomUUID()}` })),
];

/** Numbers that `JSON.parse` and `JSON.stringify` would change, as Python writes them. */
export const EXACT_NUMBERS = "[1.0,9007199254740993,18446744073709551615]";

export const episodeWithExactNumbers = (): Episode => makeEpisode({ info: { numbers: parseExact(EXACT_NUMBERS) } });

export function makeRow(step: number): MetricsBatch {
  const values = { "reward/mean": step / 8 };
  return { type: "metrics", id: crypto.randomUUID(), maybeDelivered: false, step, time: Date.now() / 1000, values };
}

export function makeBatch(episodes: readonly Episode[], kind: "train" | "eval", step?: number): EpisodeBatch {
  return Object.freeze({
    type: "episodes",
    id: crypto.randomUUID(),
    maybeDelivered: false,
    kind,
    step,
    episodes: Object.freeze([...episodes]),
    jsonl: () => new TextEncoder().encode(episodes.map((episode) => `${stringifyEpisode(episode)}\n`).join("")),
  });
}
