import { describe, expect, test } from "vitest";
import { SinkError } from "../index.ts";
import { contractTests, memorySink } from "./index.ts";

describe.each(["eval", "train"])("the memory sink, in a run of kind %s,", (kind) => {
  const byRun = new Map();
  const of = ({ id }) => byRun.get(id) ?? byRun.set(id, memorySink()).get(id);
  const sink = { apiVersion: 1, name: "memory", open: (context) => of(context.run).open(context) };
  const destination = () => ({
    read: (run) => of(run).episodes,
    readMetrics: (run) => of(run).batches.filter(({ type }) => type === "metrics"),
  });
  for (const { name, run } of contractTests({ sink, destination, kind })) test(name, run);
});

/** Contract tests of a sink that keeps episodes by id, with the flaw that `flaw` puts in its writer. */
function testsOf(flaw, settings = {}) {
  const open = (context) => {
    const rows = context.options.rowsOf(context.run);
    const store = (episodes) => rows.push(...episodes.filter(({ id }) => !rows.some((row) => row.id === id)));
    const write = async (batch) => void store(batch.episodes ?? []);
    return { write, ...flaw({ ...context, rows, store, write }) };
  };
  const destination = () => {
    const rows = {};
    const options = { rowsOf: ({ id }) => (rows[id] ??= []), stalled: false };
    const stall = () => {
      options.stalled = true;
      return () => Object.assign(options, { stalled: false });
    };
    return { options, read: options.rowsOf, readMetrics: null, stall };
  };
  return contractTests({ sink: { apiVersion: 1, name: "flawed", open }, destination, ...settings });
}

const appendsBlindly = ({ rows }) => ({ write: async (batch) => void rows.push(...(batch.episodes ?? [])) });
const mapped =
  (change) =>
  ({ store }) => ({ write: async (batch) => void store(change(batch.episodes ?? [], batch)) });

const FLAWS = [
  [
    "buffers until finish",
    "by the time it acknowledges",
    /3 of 3 acknowledged episodes are missing/,
    ({ store }) => {
      const buffer = [];
      return { write: async (batch) => void buffer.push(...batch.episodes), finish: async () => void store(buffer) };
    },
  ],
  ["appends blindly", "resent batch", /twice/, appendsBlindly],
  [
    "remembers batches in memory only",
    "resent batch",
    /twice/,
    ({ rows }) => {
      const seen = new Set();
      return { write: async ({ id, episodes }) => void (seen.has(id) || (seen.add(id) && rows.push(...episodes))) };
    },
  ],
  ["takes doubt for delivery", "never arrived", /missing/, mapped((all, batch) => (batch.maybeDelivered ? [] : all))],
  ["starts over when opened", "after a restart", /missing/, ({ rows }) => void rows.splice(0)],
  [
    "keeps a Set in its state",
    "after a restart",
    /not plain JSON/,
    ({ write }) => ({ write: async (batch) => write(batch).then(() => ({ state: { seen: new Set([batch.id]) } })) }),
  ],
  [
    "records a batch as sent before it sends it",
    "kill after any save",
    /missing/,
    ({ state, save, write }) => ({
      write: async (batch) => (state === batch.id ? undefined : save(batch.id).then(() => write(batch))),
    }),
  ],
  [
    "swallows an abort",
    "aborted write",
    /missing/,
    ({ write }) => ({ write: async (batch, signal) => (signal.aborted ? undefined : write(batch)) }),
  ],
  [
    "waits without its signal",
    "aborted write",
    /did not settle/,
    ({ write, options }) => ({ write: (batch) => (options.stalled ? new Promise(() => {}) : write(batch)) }),
  ],
  ["drops failures", "failed, traceless", /missing/, mapped((all) => all.filter(({ ok }) => ok))],
  ["assumes a trace", "failed, traceless", /undefined/, mapped((all) => all.filter(({ traces }) => traces[0].id))],
  [
    "keeps one trace",
    "failed, traceless",
    /changed/,
    mapped((all) => all.map((episode) => ({ ...episode, traces: episode.traces.slice(0, 1) }))),
  ],
  [
    "strips NUL",
    "odd text",
    /changed/,
    mapped((all) => all.map((episode) => JSON.parse(JSON.stringify(episode).replaceAll("\\u0000", "")))),
  ],
  [
    "rejects long episodes",
    "odd text",
    /rejected a valid episode: too long/,
    () => ({ write: async ({ episodes }) => ({ rejected: [{ episodeId: episodes[6].id, reason: "too long" }] }) }),
  ],
  ["expects only episodes", "metrics", /undefined/, ({ store }) => ({ write: async (b) => void store(b.episodes) })],
  [
    "cannot finish again",
    "finish twice",
    /already finished/,
    ({ options }) => ({
      async finish() {
        if (options.over) throw new Error("already finished");
        options.over = true;
      },
    }),
  ],
];

test.each(FLAWS)("catches a sink that %s", async (_, rule, complaint, flaw) => {
  const timeoutMs = complaint.source.includes("settle") ? 100 : undefined;
  const { run } = testsOf(flaw, { timeoutMs }).find(({ name }) => name.includes(rule));
  await expect(run()).rejects.toThrow(complaint);
});

test("every rule has a flaw that it catches, and the sink passes them all without one", async () => {
  const tests = testsOf(() => ({}));
  for (const { run } of tests) await run();
  // The flaws of the last three rules are further down.
  for (const { name } of tests.slice(0, -3)) expect(FLAWS.some(([, rule]) => name.includes(rule))).toBe(true);
});

test("at-least-once allows a repeat after a resend, and skipping on purpose is no loss", async () => {
  const skipsFailures = ({ store }) => ({
    async write({ episodes = [] }) {
      store(episodes.filter(({ ok }) => ok));
      return { skipped: episodes.filter(({ ok }) => !ok).map(({ id }) => id) };
    },
  });
  const tests = [...testsOf(appendsBlindly, { delivery: "at-least-once" }), ...testsOf(skipsFailures)];
  await expect(Promise.all(tests.map(({ run }) => run()))).resolves.toHaveLength(26);
});

describe("runs that share an id, exact numbers and metrics", () => {
  /** A sink that keeps lines by run and id, and rows by their id, unless `flaw` says otherwise. */
  function testsWith(flaw = {}) {
    const { keyOf = (run, id) => `${run.id} ${id}`, rowKey = (row) => row.id, lineOf = (_, line) => line } = flaw;
    const open = ({ run, options: { lines, rows } }) => {
      if (flaw.singleRun && [...lines.values()].some((stored) => stored.run !== run.id))
        throw new SinkError("fatal", "taken");
      const storeRows = async (batches) => {
        for (const row of batches) rows.set(rowKey(row), row);
      };
      const write = async (batch) => {
        if (batch.type === "metrics") return storeRows([batch]);
        const texts = new TextDecoder().decode(batch.jsonl()).split("\n");
        for (const [index, episode] of batch.episodes.entries()) {
          lines.set(keyOf(run, episode.id), { run: run.id, id: episode.id, line: lineOf(episode, texts[index]) });
        }
      };
      return { write, ...(flaw.groups && { writeMetrics: (batches) => storeRows(flaw.groups(batches)) }) };
    };
    const destination = () => {
      const options = { lines: new Map(), rows: new Map() };
      const read = (run) =>
        [...options.lines.values()]
          .filter((one) => flaw.readsAll || one.run === run.id)
          .map((one) => one[flaw.reads ?? "line"]);
      return { options, read, readMetrics: () => [...options.rows.values()], ...flaw.destination };
    };
    return contractTests({ sink: { apiVersion: 1, name: "flawed", open }, destination });
  }
  const failures = async (tests) =>
    (await Promise.allSettled(tests.map(({ run }) => run()))).flatMap(({ reason }) => reason?.message ?? []);

  test.each([
    ["keys by episode id alone", { keyOf: (_, id) => id }, /missing.*Key episodes by `run.id`/],
    [
      "does that, and is read as ids of any run",
      { keyOf: (_, id) => id, readsAll: true, reads: "id" },
      /Key episodes by/,
    ],
    [
      "writes with JSON.stringify",
      { lineOf: (episode) => JSON.stringify(episode) },
      /came back as \[1,9007199254740992,/,
    ],
    ["appends metrics", { rowKey: () => Symbol() }, /metrics of step 1 twice/],
    ["keeps only the first row of a group", { groups: (rows) => rows.slice(0, 1) }, /step 2 are missing/],
    ["says nothing of its metrics", { destination: { readMetrics: undefined } }, /readMetrics/],
  ])("catches a sink that %s", async (_, flaw, complaint) => {
    expect(await failures(testsWith(flaw))).toEqual([expect.stringMatching(complaint)]);
  });

  test.each([
    ["has no flaw", {}],
    ["takes rows in groups", { groups: (rows) => rows }],
    ["refuses a second run", { singleRun: true, readsAll: true }],
    ["stores no metrics", { destination: { readMetrics: null } }],
  ])("passes a sink that %s", async (_, traits) => {
    expect(await failures(testsWith(traits))).toEqual([]);
  });
});
