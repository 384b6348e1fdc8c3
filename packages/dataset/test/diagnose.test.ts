import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { fixture, quizRecord, root, scratch, writeRun } from "@episodekit/testkit";
import { simulateRun } from "@episodekit/testkit/simulate";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDataset } from "../src/index.ts";
import { freshCache, SMALL } from "./helpers.ts";

const diagnose = async (paths, filter = {}) => (await openDataset(paths, { index: false })).diagnose(filter);
const found = ({ findings }) => findings.map(({ code, env, kind, steps }) => [code, env, kind, steps?.from, steps?.to]);
const check = ({ checks }, code) => checks.find((one) => one.code === code);

/** Eight steps of four groups of four. In each group two attempts pass, unless `make` says otherwise. */
const grid = (make, steps = 8) =>
  Array.from({ length: steps * 16 }, (_, at) => {
    const [step, idx] = [1 + Math.floor(at / 16), Math.floor(at / 4)];
    return make({ at, step, idx, reward: at % 2 });
  });

function training({ at, step, idx, reward }, { type = "train", env = "quiz", version = step - 1, ...fields } = {}) {
  const run = { type: "train", id: "run", work: { type, step, policy: { start: version, end: version } } };
  return quizRecord(`${env}-${type}-${at}`, {
    idx,
    reward,
    env: { id: env },
    group: { id: `${type}-${idx}` },
    run,
    ...fields,
  });
}

const outage = (fails) =>
  fails && { ok: false, traces: [], errors: [{ type: "SandboxError", message: "no pod after 120 s" }] };
const runOf = (records) => writeRun(scratch(), "traces", records);

function folderOf(files) {
  const dir = scratch();
  for (const [path, records] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }
  return dir;
}

test("a finding has its sentence, steps, cause, figures and episodes", async () => {
  const path = runOf(grid((one) => training(one, { ...outage(one.step === 5 && one.at % 4 > 0) })));
  expect((await diagnose(path)).findings).toMatchObject([
    {
      code: "error-spike",
      message: expect.stringMatching(/^12 of 16 episodes \(75%\) failed at step 5, against 0% /),
      steps: { from: 5, to: 5 },
      subject: "SandboxError: no pod after # s",
      figures: [
        { count: 12, of: 16 },
        { count: 0, of: 112 },
        { count: 12, of: 12 },
      ],
      episodes: [65, 69, 73, 77, 66].map((at) => `quiz-train-${at}`),
    },
  ]);
});

test("one group that fails as a whole is no spike, and two outages are two findings", async () => {
  expect(found(await diagnose(runOf(grid((one) => training(one, { ...outage(one.idx === 17) })))))).toEqual([]);
  const twice = grid((one) => training(one, { ...outage(one.step === 1 || one.step === 9) }), 12);
  expect(found(await diagnose(runOf(twice))).map((one) => one.slice(3))).toEqual([
    [1, 1],
    [9, 9],
  ]);
});

test("environments, training and evaluation, and runs are examined apart", async () => {
  const records = (sick) =>
    ["math", "code"].flatMap((env) =>
      ["train", "eval"].flatMap((type) =>
        grid((one) => training(one, { env, type, ...outage(one.step === 3 && sick(env, type)) }), 5),
      ),
    );
  const [one, all] = [
    runOf(records((env, type) => env === "code" && type === "eval")),
    runOf(records((_, type) => type === "train")),
  ];
  const answer = await diagnose([one, all]);
  expect(found(answer)).toEqual([
    ["error-spike", null, "train", 3, 3],
    ["error-spike", "code", "eval", 3, 3],
  ]);
  expect(answer.findings.map(({ run }) => run)).toEqual([all, one]);
});

test("a filter that would make a finding skips its check", async () => {
  const path = runOf(grid((one) => training(one, { ...outage(one.at % 16 === 0) })));
  for (const [filter, code] of [
    [{ failed: true }, "error-spike"],
    [{ minReward: 1 }, "dead-groups"],
    [{ where: ["reward<1"] }, "dead-groups"],
  ]) {
    const answer = await diagnose(path, filter);
    expect([answer.findings, check(answer, code).status]).toEqual([[], "skipped"]);
  }
});

test("an evaluation shows what is high throughout, and an outage by the order of its file", async () => {
  const evaluation = (fields) =>
    runOf(grid(({ at, idx, reward }) => quizRecord(`e${at}`, { idx, reward, ...fields(at) }), 16));
  const stuck = await diagnose(evaluation(() => ({ reward: 0, trace: { stop_condition: "max_turns" } })));
  expect(stuck.findings.map(({ code, steps, subject }) => [code, steps, subject])).toEqual([
    ["truncation", null, "max_turns"],
    ["dead-groups", null, "reward 0"],
  ]);
  expect(check(stuck, "length-growth").status).toBe("skipped");
  const interrupted = await diagnose(evaluation((at) => outage(at >= 96 && at < 128)));
  expect(interrupted.findings).toMatchObject([
    { code: "error-spike", steps: null, figures: { 0: { count: 32, of: 32 } } },
  ]);
});

test("a classic row's components are among its metrics, and fewer turns are no fall", async () => {
  const rows = (metricsOf) => {
    const all = grid(({ at, step, idx }) => {
      const metrics = metricsOf(step, at % 4);
      const reward = 0.2 * metrics.tests + metrics.judge;
      return [step, { example_id: idx, prompt: `Q${idx}`, completion: "A", reward, metrics }];
    });
    const at = (step) => [
      `rollouts/step_${step}/train_rollouts.jsonl`,
      all.filter(([own]) => own === step).map(([, row]) => row),
    ];
    return folderOf(Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map(at)));
  };
  const gamed = await diagnose(
    rows((step, member) => ({ tests: Number(member < (step > 4 ? 1 : 3)), judge: step / 10 })),
  );
  expect(gamed.findings).toMatchObject([{ code: "reward-split", subject: "tests" }]);
  const brisk = await diagnose(
    rows((step, member) => ({ tests: member % 2, judge: step / 10, num_turns: 9 - step + (member % 2) })),
  );
  expect([brisk.findings, check(brisk, "reward-split").status]).toEqual([[], "clear"]);
});

test("a penalty that shrinks is no fall", async () => {
  const run = (weight) =>
    grid((one) => {
      const rewards = {
        correct: { score: one.step / 10 + one.reward / 5 },
        style: { score: 1 - one.step / 10, weight },
      };
      return training(one, { trace: { rewards } });
    });
  expect(found(await diagnose(runOf(run(-0.5))))).toEqual([]);
  expect((await diagnose(runOf(run(0.5)))).findings).toMatchObject([{ code: "reward-split", subject: "style" }]);
});

test("a steady lag is no rise from the first steps, and the run's own limit counts", async () => {
  const lagging = grid((one) => training(one, { version: Math.max(0, one.step - 5) }), 12);
  expect(found(await diagnose(runOf(lagging)))).toEqual([]);
  const files = { "traces.jsonl": lagging, "configs/orchestrator.json": [{ max_off_policy_steps: 2 }] };
  expect(found(await diagnose(folderOf(files)))).toEqual([["staleness", "quiz", "train", 4, 12]]);
});

test("a stream's logprobs come from its annotations, and its failures count by their arrival", async () => {
  const reply = {
    message: { role: "assistant", content: "A" },
    sampled: true,
    token_ids: [1],
    mask: [true],
    logprobs: [-1],
  };
  const stream = grid((one) =>
    training(one, {
      trace: { nodes: [reply], info: { arrival: { step: one.step } } },
      ...outage(one.at % 16 < 3 && one.step === 1),
    }),
  );
  const annotations = stream.flatMap(({ traces, run: { work } }) =>
    traces.map(({ id }) => ({
      version: 1,
      trace_id: id,
      info: { effective: true, ship: { step: work.step + 1 } },
      branches: [{ index: 0, trainer_logprobs: [work.step > 5 ? -1.5 : -1.01] }],
    })),
  );
  const dir = folderOf({
    "monitors/file/traces/stream/00000.jsonl": stream,
    "monitors/file/traces/annotations/trainer/00000.jsonl": annotations,
  });
  expect(found(await diagnose(dir))).toEqual([["logprob-mismatch", "quiz", "train", 7, 9]]);
});

test("threads and the index change nothing, and every example opens", async () => {
  const index = freshCache();
  const size = { steps: 8, groups: 4, groupSize: 4, envs: 1 };
  const path = runOf(simulateRun({ seed: 3, trouble: "repetition", size }).records);
  const plain = await diagnose(path);
  const dataset = await openDataset(path, { threads: 2, tuning: SMALL });
  expect(await dataset.diagnose()).toEqual(plain);
  expect(readdirSync(index)).not.toEqual([]);
  expect(await dataset.diagnose({ kind: "train" })).toEqual(plain);
  expect(plain.findings.map(({ code }) => code)).toEqual(["repetition"]);
  for (const id of plain.findings[0].episodes) expect((await dataset.get(id)).id).toBe(id);
});

test.each(readdirSync(fixture("conformance")))("%s opens, and each check says what it did", async (generation) => {
  const dir = fixture(`conformance/${generation}`);
  const answer = await diagnose(join(dir, generation.startsWith("v0") ? "results.jsonl" : "episodes.jsonl"));
  expect([answer.findings, answer.checks.length]).toEqual([[], 18]);
  expect(check(answer, "error-spike")).toMatchObject({
    status: "clear",
    detail: expect.stringMatching(/\d+ episodes/),
  });
  expect(check(answer, "length-growth").detail).not.toBe("");
});

const publicRuns = join(root, "../shared/public-runs");

test.skipIf(!existsSync(publicRuns))(
  "of the public runs, only the two in which all failed have a finding",
  async () => {
    const names = readdirSync(publicRuns).filter((name) => !/\.(md|json)$/.test(name));
    const sick = [];
    for (const name of names)
      sick.push(...(await diagnose(join(publicRuns, name))).findings.map(({ code }) => [name, code]));
    expect(sick).toEqual([
      ["v0-error-object", "error-spike"],
      ["v1-0.3.0-provider-errors", "error-spike"],
    ]);
  },
);

test("a split that lasts is told to the last step, although it was sharpest earlier", async () => {
  const passing = (step) => (step <= 7 ? 4 : step <= 11 ? 0 : 3);
  const records = grid((one) => {
    const rewards = { correct: { score: Number(one.at % 4 < passing(one.step)) }, judge: { score: one.step / 16 } };
    return training(one, { trace: { rewards } });
  }, 16);
  const { findings } = await diagnose(runOf(records));
  expect(findings.find(({ code }) => code === "reward-split").steps.to).toBe(16);
});

test("ok episodes that made no model call are found, and stats warns of them", async () => {
  const [first] = (await diagnose(fixture("cases/empty-episodes"))).findings;
  expect(first).toMatchObject({ code: "empty-episodes", episode_count: 40, figures: [{ count: 40, of: 100 }] });
  const { warnings } = await (await openDataset(fixture("cases/empty-episodes"), { index: false })).stats();
  expect(warnings).toEqual([expect.stringContaining("40 of 100 ok episodes made no model call")]);
});

test("a run that was saved without transcripts gets no such warning beside runs that have them", async () => {
  const bare = runOf([1, 0].map((reward, example_id) => ({ example_id, reward, prompt: [], completion: [] })));
  const { episodes, warnings } = await (await openDataset([fixture("cases/empty-episodes"), bare])).stats();
  expect(episodes).toBe(102);
  expect(warnings).toContainEqual(expect.stringContaining("40 of 102 ok episodes made no model call"));
});

test("a task whose grader always fails is named, and so is one whose attempts agree against the label", async () => {
  const { findings } = await diagnose(fixture("cases/broken-task/run"));
  expect(
    findings.map(({ code, incident, subject, episode_count }) => [code, incident, subject, episode_count]),
  ).toEqual([
    ["stuck-tasks", 1, "task #7", 4],
    ["stuck-tasks", 2, "task #3", 3],
  ]);
});

test("metrics.jsonl is read, and a new row of it is not hidden by the index", async () => {
  freshCache();
  const rows = [1, 2, 3].map((step) => ({ step, "optim/lr": 1e-6, "optim/grad_norm": 0.1 }));
  const dir = folderOf({ "traces.jsonl": grid(training), "metrics.jsonl": rows });
  // An answer is stored only for files that are some seconds old.
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(found(await (await openDataset(dir)).diagnose())).toEqual([]);
  appendFileSync(join(dir, "metrics.jsonl"), '{"step": 4, "optim/lr": 1e-6, "optim/grad_norm": NaN}\n');
  expect(found(await (await openDataset(dir)).diagnose())).toEqual([["optimizer", "quiz", "train", 4, 4]]);
});
