import { cpSync, linkSync, realpathSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { stringifyEpisode } from "@episodekit/schema";
import { fixture, readJsonl, readLines, scratch } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { belongsToRun, findRuns, readAt, readRun } from "../src/index.ts";
import { collect, effectiveLine, file, jsonl, line, read, stream, trace, tree, utf16, zstdFrame } from "./helpers.ts";

const cohort = (step, name, kind = "train") => `rollouts/step_${step}/${kind}/${name}/traces.jsonl`;
const STREAM = "monitors/file/traces";
const v0Row = readLines(fixture("conformance/v0/results.jsonl"))[0];

/** Reads a run, and checks that each location gives the same episode again. */
async function readTwice(path) {
  const [run] = await findRuns(path);
  let bytes = 0;
  const result = await collect(readRun(run, { onBytes: (count) => (bytes += count) }));
  expect(bytes).toBe(run.size);
  for (const { episode, location } of result.episodes) {
    expect(stringifyEpisode(await readAt(run, location))).toBe(stringifyEpisode(episode));
  }
  return { run, ...result };
}

describe("finding runs", () => {
  test("a tree gives each run once, in natural order, and nothing that only lies near one", async () => {
    const dir = tree({
      "evals/run10/traces.jsonl": jsonl("a"),
      "evals/run10/copy.jsonl": jsonl("a"),
      "evals/run10/exports/copy.jsonl": jsonl("a"),
      "evals/run9/results.jsonl.gz": gzipSync(jsonl("b")),
      "loose/page.json": `{"samples":[${line("c")}]}`,
      "loose/package.json": "{}",
      [`out/run_default/${cohort(1, "all")}`]: jsonl("d"),
      "out/metrics.jsonl": '{"step":1}\n',
      ".git/traces.jsonl": jsonl("e"),
    });
    symlinkSync(dir, join(dir, "evals/up"));
    const runs = await findRuns([dir, join(dir, "evals/run9")]);
    const found = runs.map((run) => [relative(dir, run.label), run.name, run.kind]);
    expect(found).toEqual([
      ["evals/run9", "run9", "eval"],
      ["evals/run10", "run10", "eval"],
      ["loose/page.json", "page", "eval"],
      ["out/run_default", "out", "train"],
    ]);
    expect(runs[1]).toMatchObject({ path: realpathSync(runs[1].label), unread: [join(dir, "evals/run10/copy.jsonl")] });
    expect((await read(dir)).ids).toEqual(["b", "a", "c", "d"]);
  });

  test("a missing path and a wrong folder are refused, each with its cause", async () => {
    await expect(findRuns(join(scratch(), "nowhere"))).rejects.toThrow("nowhere: no such file or folder");
    await expect(findRuns(tree({ "metrics.jsonl": '{"step":1}' }))).rejects.toThrow("no run in this folder");
  });

  test("a run that has only its config so far is empty", async () => {
    const { run, items } = await readTwice(tree({ "configs/orchestrator.json": '{"model":{"name":"m"}}' }));
    expect([run.kind, run.model, items]).toEqual(["train", "m", []]);
  });

  test("a stream is described by its first record, which is not used up", async () => {
    const first = line("a", { run: { type: "train", id: "r", name: "night", work: { type: "eval", step: 4 } } });
    const [run] = await findRuns(stream(`${first}\n${jsonl("b")}`, [100]));
    expect(run).toMatchObject({ path: "-", name: "night", kind: "train", model: "wren", environments: ["quiz"] });
    const { episodes } = await collect(readRun(run));
    expect(episodes.map((item) => [item.episode.id, item.kind, item.step])).toEqual([
      ["a", "eval", 4],
      ["b", "eval", undefined],
    ]);
    await expect(collect(readRun(run))).rejects.toThrow("only once");
  });
});

describe("configs", () => {
  test.each([
    ["metadata.json", '{"env":"e","model":"m","avg_reward":NaN}', "results.jsonl", ["e"]],
    ["metadata.json", utf16('\ufeff{"env_id":"e","model":"m"}'), "results.jsonl", ["e"]],
    ["config.toml", 'model="m"\nseed=9007199254740993\n[taskset]\nid="t"', "traces.jsonl", ["t"]],
    ["config.toml", '\ufeffmodel="m"\n[env]\nid="e"\n[env.taskset]\nid="t"', "traces.jsonl", ["e+t"]],
    ["configs/eval.json", '{"model":"m","env":{"id":"","taskset":{"id":"t"}}}', "traces.jsonl", ["t"]],
    ["configs/resolved/replay.json", '{"model":"m","env":{"id":"e"}}', "traces.jsonl", ["e"]],
    [
      "monitors/file/eval.json",
      '{"model":"m","env":{"taskset":{}},"source":[{"env":{"id":"","taskset":{"id":"t"}}}]}',
      `${STREAM}/stream/00000.jsonl`,
      ["t"],
    ],
    [
      "control/orch.toml",
      '[student.model]\nname="m"\n[[train.env]]\nid="a"\n[[eval.env]]\nid="b"',
      "rollouts/step_0/train_rollouts.jsonl",
      ["a", "b"],
    ],
    [
      "configs/orchestrator.json",
      '{"model":{"name":"m"},"train":{"source":[{"env":{"taskset":{"id":"t"}}}]}}',
      cohort(2, "all"),
      ["t"],
    ],
  ])(
    "%s names the model and environments, for the folder and for its file",
    async (name, config, records, environments) => {
      const dir = tree({ [name]: config, [records]: jsonl("a") });
      for (const path of [dir, join(dir, records), join(dir, records, "..")]) {
        expect(await findRuns(path)).toMatchObject([{ model: "m", environments }]);
      }
    },
  );

  test("a real one gives the run's name, and is kept whole", async () => {
    const [run] = await findRuns(fixture("sample-run/multi"));
    expect(run).toMatchObject({ name: "multi", kind: "eval", model: "tiny-a", environments: ["panel+sums"] });
    expect(run.config).toMatchObject({ num_rollouts: 2 });
  });

  test("it fills what old records lack, but not those of an unrelated file beside it", async () => {
    const dir = tree({ "metadata.json": '{"env_id":"e","model":"m"}', "results.jsonl": v0Row, "other.jsonl": v0Row });
    expect((await readTwice(dir)).episodes[0].episode.env.id).toBe("e");
    expect((await read(join(dir, "other.jsonl"))).episodes[0].episode.env.id).toBe("");
  });

  test("a broken one is one problem, and the records are still read", async () => {
    const dir = tree({ "configs/eval.json": '{"model":', "traces.jsonl": jsonl("a") });
    const { ids, problems } = await read(dir);
    expect([ids, problems.map((problem) => problem.file)]).toEqual([["a"], [join(dir, "configs/eval.json")]]);
  });
});

describe("training runs", () => {
  const judged = (id) =>
    line(id, { traces: [trace(`${id}-t`), trace(`${id}-judge`, { agent: { config: {}, trainable: false } })] });

  test("steps are in numeric order, and each item has its folder's kind and step", async () => {
    const dir = tree({
      [cohort(10, "all")]: jsonl("c"),
      [cohort(9, "all")]: jsonl("b"),
      [cohort(9, "all", "eval")]: jsonl("a"),
    });
    const { episodes } = await readTwice(dir);
    expect(episodes.map(({ episode, kind, step }) => `${episode.id} ${kind} ${step}`)).toEqual([
      "a eval 9",
      "b train 9",
      "c train 10",
    ]);
  });

  test.each([
    ["plain", "", (text) => text],
    ["compressed", ".gz", gzipSync],
    ["with sorted keys", "", (text) => text.replace(/^\{("id":"\w+"),(.*)\}$/gm, "{$2,$1}")],
  ])("an episode in both cohorts comes once, whole, with its advantages (%s)", async (_, suffix, save) => {
    const dir = tree({
      [cohort(1, "all") + suffix]: save(`${judged("a")}\n${judged("b")}\n`),
      [cohort(3, "effective") + suffix]: save(`${effectiveLine("only", -1)}\n${effectiveLine("b", 0.25)}\n`),
    });
    const { ids, episodes, problems } = await readTwice(dir);
    expect([ids, problems]).toEqual([["a", "b", "only"], []]);
    const [a, b, only] = episodes.map((item) => item.episode);
    expect(a).toEqual(JSON.parse(judged("a")));
    expect(b.traces.map((each) => each.info)).toEqual([{ advantage: 0.25, effective: true }, {}]);
    expect(b.traces[0].nodes[1].advantages).toEqual([0.25, 0.25]);
    expect(only.traces[0].info).toEqual({ advantage: -1, effective: true });
    expect(episodes.map((item) => item.step)).toEqual([1, 1, 3]);
  });

  test("a training episode is at the step of its batch, not the earlier one that it was dispatched for", async () => {
    const dispatched = (id, type, info = {}) =>
      `${line(id, { run: { type: "train", id: "r", work: { type, step: 1 } }, traces: [trace(`${id}-t`, { info })] })}\n`;
    const steps = async (files) => (await readTwice(tree(files))).episodes.map((item) => item.step);
    const [train, evaluation] = [dispatched("a", "train"), dispatched("e", "eval", { arrival: { step: 2 } })];
    expect(await steps({ [cohort(3, "all")]: train })).toEqual([3]);
    const shipped = dispatched("b", "train", { ship: { step: 4 } });
    expect(await steps({ "traces.jsonl": train + shipped + evaluation })).toEqual([1, 4, 1]);
  });

  test("a record of prime-rl 0.7 learns its run and step from its folder", async () => {
    const [record] = readLines(fixture("conformance/prime-rl-0.7/episodes.jsonl"));
    const { episodes } = await readTwice(join(tree({ [`night/run_default/${cohort(7, "all")}`]: record }), "night"));
    expect(episodes[0].episode.run).toMatchObject({ type: "train", id: "night", work: { type: "train", step: 7 } });
  });

  test("the traces of one episode may ship in two batches", async () => {
    const [first, second] = [trace("x"), trace("y")];
    const dir = tree({
      [cohort(1, "all")]: line("a", { traces: [first, second] }),
      [cohort(1, "effective")]: line("a", { traces: [{ ...first, info: { advantage: 1 } }] }),
      [cohort(2, "effective")]: line("a", { traces: [{ ...second, info: { advantage: 2 } }] }),
    });
    const advantages = async () =>
      (await readTwice(dir)).episodes.map(({ episode }) => episode.traces.map(({ info }) => info.advantage));
    expect(await advantages()).toEqual([[1, 2]]);
    rmSync(join(dir, cohort(1, "all")));
    expect(await advantages()).toEqual([[1, 2]]);
  });

  test("a bad line in effective is reported there, and its episode is still read", async () => {
    const dir = tree({
      [cohort(1, "all")]: jsonl("a"),
      [cohort(1, "effective")]: `oops\n${effectiveLine("a").slice(0, 200)}`,
    });
    const { ids, problems } = await readTwice(dir);
    expect(ids).toEqual(["a"]);
    expect(problems.map((problem) => `${relative(dir, problem.file)}:${problem.line}`)).toEqual(
      [1, 2].map((n) => `${cohort(1, "effective")}:${n}`),
    );
  });

  test("identical rows with no id get different ids in runs that are read together", async () => {
    const { ids } = await read([file(v0Row), file(v0Row)]);
    expect(new Set(ids).size).toBe(2);
  });

  test("identical rows with no id get different ids, in one file and across files", async () => {
    const rows = `${v0Row}\n${v0Row}\n`;
    const { ids } = await readTwice(tree({ "step_0/train_rollouts.jsonl": rows, "step_1/train_rollouts.jsonl": rows }));
    expect(new Set(ids).size).toBe(4);
  });

  test.each(["prime-rl-0.7", "prime-rl-0.8", "v0"])("%s lines in both cohorts are not doubled", async (generation) => {
    const lines = readLines(fixture(`conformance/${generation}/${generation === "v0" ? "results" : "episodes"}.jsonl`));
    const all = { [cohort(1, "all")]: lines.join("\n") };
    const alone = await read(tree(all));
    const both = await readTwice(tree({ ...all, [cohort(2, "effective")]: lines.slice(-3).join("\n") }));
    expect(both.ids).toEqual(alone.ids);
    const traces = both.episodes.flatMap((item) => item.episode.traces);
    expect(traces.map(({ info }) => info.effective === true)).toEqual(
      lines.map((_, index) => index >= lines.length - 3),
    );
  });
});

describe("the lines of prime-rl 0.8 that share an episode id", () => {
  const path = fixture("conformance/prime-rl-0.8/episodes.jsonl");

  test("are one episode, which is ok only if they all are, with the task of its first trainable trace", async () => {
    const { episodes } = await readTwice(path);
    expect(episodes.map(({ episode }) => episode.id)).toEqual([
      ...new Set(readJsonl(path).map((row) => row.info.episode_id)),
    ]);
    const joined = episodes.map((item) => item.episode).filter((episode) => episode.traces.length > 1);
    expect(joined.map((episode) => [episode.traces.length, episode.ok])).toEqual([
      [2, true],
      [4, true],
      [2, false],
      [2, true],
    ]);
    expect(joined[0].task).toEqual(joined[0].traces[1].task);
  });

  test("however far apart they are, in a stream too", async () => {
    const lines = readLines(path);
    const apart = [lines.at(-2), "oops", line("other"), ...lines.slice(0, -2), lines.at(-1)].join("\n");
    const { episodes, problems } = await read(stream(gzipSync(apart)));
    expect([episodes.length, episodes[0].episode.traces.length, episodes[1].episode.id]).toEqual([34, 2, "other"]);
    expect(problems.map((problem) => problem.line)).toEqual([2]);
  });
});

describe("a trace stream", () => {
  const update = (fields) => `${JSON.stringify({ version: 1, trace_id: "a-t", ...fields })}\n`;

  test("prefers a chunk's plain form, and ignores what is not episodes", async () => {
    const dir = tree({
      [`${STREAM}/stream/00000.jsonl.zst`]: zstdFrame(jsonl("a")),
      [`${STREAM}/stream/00001.jsonl`]: jsonl("b", "c"),
      [`${STREAM}/stream/00001.jsonl.zst`]: zstdFrame(jsonl("b")),
      [`${STREAM}/stream/00001.jsonl.zst.tmp`]: "half",
      [`${STREAM}/stream.index.jsonl`]: '{"line":1}\n',
      [`${STREAM}/annotations/orchestrator.index.jsonl`]: '{"chunk":0}\n',
      [`${STREAM}/live/x.jsonl`]: jsonl("partial"),
    });
    for (const inner of ["", "monitors", "monitors/file", STREAM, `${STREAM}/stream`]) {
      expect((await readTwice(join(dir, inner))).items.map((item) => item.episode?.id)).toEqual(["a", "b", "c"]);
    }
    expect((await read(tree({ [`${STREAM}/stream.jsonl`]: jsonl("a") }))).ids).toEqual(["a"]);
  });

  test("nothing in an annotation vanishes: an unknown field is kept, and an unknown trace is reported", async () => {
    const stray = update({ trace_id: "gone", info: { advantage: 1 } });
    const dir = tree({
      [`${STREAM}/stream/00000.jsonl`]: line("a"),
      [`${STREAM}/annotations/orchestrator/00000.jsonl`]: update({ subset: "effective" }) + stray,
    });
    const { episodes, problems } = await readTwice(dir);
    expect(episodes[0].episode.traces[0].info).toEqual({ legacy: { annotation: { subset: "effective" } } });
    expect(problems).toMatchObject([{ line: 2, path: "trace_id", message: "the run has no such trace" }]);
    expect(`${Buffer.from(problems[0].bytes)}\n`).toBe(stray);
  });

  test("annotations apply in order: info merges deeply, and a branch's list is spread over its sampled tokens", async () => {
    const { nodes } = trace("");
    const forked = [...nodes, { ...nodes[1], token_ids: [5, 6, 7], mask: [false, true, true] }];
    const info = { kind: "train", arrival: { step: 2, time: 1 } };
    const branches = [
      { index: 1, advantages: [0, 0, 0, 7, 8], entropies: [0, 0, 0, null, 1] },
      { index: 0, advantages: [0, 0, 0.5], trainer_logprobs: [null, null, -1, -2] },
      { index: 9, advantages: [1] },
    ];
    const dir = tree({
      [`${STREAM}/stream/00000.jsonl`]: line("a", { traces: [trace("a-t", { nodes: forked, info })] }),
      [`${STREAM}/annotations/orchestrator/00000.jsonl.zst`]: zstdFrame(
        update({ info: { advantage: 9, arrival: { late: true } } }),
      ),
      [`${STREAM}/annotations/orchestrator/00001.jsonl`]: update({
        info: { effective: true, advantage: 7.5, ship: { step: 3 } },
      }),
      [`${STREAM}/annotations/trainer/00000.jsonl`]:
        update({ branches }).replace("7,8", "7.0,8.0") + update({ branches: [{ index: 0, advantages: "x" }] }),
    });
    const { run, episodes, problems } = await readTwice(dir);
    expect([run.kind, episodes[0].kind, episodes[0].step]).toEqual(["train", "train", 3]);
    const [annotated] = episodes[0].episode.traces;
    expect(annotated.info).toEqual({
      kind: "train",
      arrival: { step: 2, time: 1, late: true },
      effective: true,
      advantage: 7.5,
      ship: { step: 3 },
    });
    expect(annotated.nodes.map((node) => [node.advantages, node.trainer_logprobs, node.entropies])).toEqual([
      [undefined, undefined, undefined],
      [undefined, [-1, -2], undefined],
      [[7, 8], undefined, undefined],
    ]);
    expect(stringifyEpisode(episodes[0].episode)).toContain('"advantages":[7.0,8.0]');
    expect(problems).toMatchObject([{ line: 2, path: "branches[0].advantages" }]);
  });
});

describe("readAt", () => {
  test("reads a plain file at the place alone", async () => {
    const path = file(jsonl("a", "b"));
    const { run, episodes } = await readTwice(path);
    writeFileSync(path, "x".repeat(Buffer.byteLength(jsonl("a"))) + jsonl("b"));
    expect((await readAt(run, episodes[1].location)).id).toBe("b");
  });

  test("finds an episode that has moved, and says when it has gone", async () => {
    const path = file(jsonl("a", "b"));
    const { run, episodes } = await readTwice(path);
    writeFileSync(path, jsonl("b", "c"));
    expect((await readAt(run, episodes[1].location)).id).toBe("b");
    await expect(readAt(run, episodes[0].location)).rejects.toThrow("no longer holds episode a");
  });

  test("follows a chunk into its compressed form", async () => {
    const chunk = `${STREAM}/stream/00000.jsonl`;
    const dir = tree({ [chunk]: jsonl("a", "b") });
    const { run, episodes } = await readTwice(dir);
    writeFileSync(join(dir, chunk), zstdFrame(jsonl("a", "b")));
    renameSync(join(dir, chunk), join(dir, `${chunk}.zst`));
    expect((await readAt(JSON.parse(JSON.stringify(run)), episodes[1].location)).id).toBe("b");
  });

  test("refuses what is not a location, and never reads outside the run", async () => {
    const dir = tree({ "mine/traces.jsonl": jsonl("a"), "other/traces.jsonl": jsonl("b") });
    const [mine] = await findRuns(join(dir, "mine"));
    const { location } = (await read(join(dir, "other"))).episodes[0];
    await expect(readAt(mine, location.replace("traces", "../other/traces"))).rejects.toThrow("no longer holds");
    for (const text of ["", "[]", '["a",[["",-1,1,1,1,0]],[]]'])
      await expect(readAt(mine, text)).rejects.toThrow("Not a location");
  });
});

test("belongsToRun knows a run's files under any name, and those that would join it", async () => {
  const dir = scratch();
  cpSync(fixture("sample-run/killed"), join(dir, "run"), { recursive: true });
  linkSync(join(dir, "run/traces.jsonl"), join(dir, "hard"));
  symlinkSync(join(dir, "run"), join(dir, "soft"));
  writeFileSync(join(dir, "run/report.csv"), "");
  const [run] = await findRuns(join(dir, "run"));
  const belong = (names) => Promise.all(names.map((name) => belongsToRun(run, join(dir, name))));
  expect(await belong(["hard", "soft/traces.jsonl", "run/configs/eval.json", "soft/results.jsonl"])).not.toContain(
    false,
  );
  expect(await belong(["run/report.csv", "soft/metrics.jsonl"])).not.toContain(false);
  expect(await belong(["run/new.jsonl", "traces.jsonl"])).not.toContain(true);
});
