// Plays the monitor's part, one call at a time, against an emulator.
import { RunTally } from "@episodekit/aggregates";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import { onTestFinished } from "vitest";
import sink from "../src/index.ts";
import { startEmulator } from "../src/testing/index.ts";

export const SAMPLES = "POST /evaluations/:id/samples";
export const PUT_OBJECT = "PUT /:run/:step/:file";

export function episode(id, { idx = 0, text = "4", traces = 1, start = Date.now() / 1000 } = {}) {
  const task = { type: "Task", data: { idx } };
  const trace = (_, index) => ({
    id: `${id}-t${index}`,
    task,
    agent: { name: "agent", trainable: true, config: {} },
    nodes: [
      { message: { role: "user", content: text } },
      { parent: 0, sampled: true, message: { role: "assistant", content: "ok" } },
    ],
    rewards: { correct: { score: 1 } },
    timing: { start },
  });
  return toEpisode({ id, env: { id: "sums" }, task, ok: true, traces: Array.from({ length: traces }, trace) });
}

export const batchOf = (episodes, more = {}) => ({
  type: "episodes",
  id: crypto.randomUUID(),
  maybeDelivered: false,
  kind: "eval",
  episodes,
  jsonl: () => Buffer.from(episodes.map((it) => `${stringifyEpisode(it)}\n`).join("")),
  ...more,
});

export const stepOf = (step, episodes) => batchOf(episodes, { kind: "train", step });
export const doubtful = (batch) => ({ ...batch, maybeDelivered: true });

export async function validate(options) {
  const { value, issues } = await sink.options["~standard"].validate(options);
  if (issues) throw new Error(issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("\n"));
  return value;
}

export async function drive({ kind = "eval", run: given = {}, emulate = {}, ...options } = {}) {
  const emulator = await startEmulator(emulate);
  const run = { id: "local", kind, name: "my-run", model: "tiny", environments: ["sums"], ...given };
  const tally = new RunTally();
  const signal = new AbortController().signal;
  let writer: unknown;

  async function open() {
    writer ??= await sink.open({
      run,
      options: await validate({ ...emulator.sinkOptions, ...host.options }),
      state: host.state,
      finished: false,
      signal,
      save: async (state) => void host.states.push(Object.assign(host, { state }).state),
      warn: (message) => (message.startsWith("uploading to") ? host.notes : host.warnings).push(message),
    });
    return writer;
  }

  const host = {
    emulator,
    options,
    state: undefined,
    states: [],
    warnings: [],
    notes: [],
    open,
    async write(batch) {
      const receipt = await (await open()).write(batch, signal);
      host.state = receipt?.state ?? host.state;
      for (const it of batch.episodes ?? []) tally.add(it);
      return receipt;
    },
    async writeMetrics(rows) {
      host.state = (await (await open()).writeMetrics(rows, signal))?.state ?? host.state;
    },
    async finish(end = {}) {
      const summary = tally.summary();
      const account = { delivered: summary.episodes, pending: 0, set_aside: 0, skipped: 0, dropped: 0 };
      return (await open()).finish({ status: "completed", maybeDelivered: false, summary, account, ...end }, signal);
    },
    /** Forgets everything but the saved state. */
    async restart() {
      await writer?.close?.();
      writer = undefined;
    },
    sent: (route) => emulator.requests.filter((request) => request.route === route),
  };
  onTestFinished(() => Promise.all([host.restart(), emulator.close()]));
  return host;
}
