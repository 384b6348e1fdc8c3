import { parseEpisode } from "@episodekit/schema";
import { quizRecord } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { digestEpisode, digestSignals, IncidentLog, RunDiagnosis } from "../index.ts";

const template = parseEpisode(quizRecord("e", { messages: [{ role: "assistant", content: "Some words." }] })).episode;
const [digest, signals] = [digestEpisode(template), digestSignals(template)];

/** One step's six groups of four. Half of each group passes, unless `make` says otherwise. */
function addStep(diagnosis, step, make = () => ({}), run = undefined) {
  for (let at = 0; at < 24; at++) {
    const [group, member] = [Math.floor(at / 4), at % 4];
    const { reward = member % 2, trace, read, policyEnd = step - 1, ...own } = make({ step, group, member }) ?? {};
    const traces = [{ ...digest.traces[0], reward, scores: [["correct", reward]], outputTokens: 200, ...trace }];
    const task = { ...digest.task, key: `${step}-${group}` };
    diagnosis.add(
      { ...digest, id: `${step}-${at}`, kind: "train", step, group: task.key, task, traces, ...own },
      { ...signals, policyEnd, traces: [{ ...signals.traces[0], ...read }] },
      run,
    );
  }
}

const HEALTHY_LOG = { "optim/lr": 1e-6, "optim/grad_norm": 0.1, "loss/mean": -0.01, "entropy/all/mean": 0.4 };

function diagnosed({ make, logged, steps = 30, run }) {
  const diagnosis = new RunDiagnosis();
  for (let step = 1; step <= steps; step++) {
    addStep(diagnosis, step, make, run);
    if (logged) diagnosis.addMetrics({ step, producer: "trainer", values: { ...HEALTHY_LOG, ...logged(step) } }, run);
  }
  return diagnosis;
}

const story = (diagnosis) =>
  diagnosis.report().findings.map(({ incident, code, onset }) => `${incident} ${code} ${onset}`);
const from = (onset, change) => (at) => ((at.step ?? at) >= onset ? change : {});
const failed = { ok: false, errors: [{ cause: "SandboxError" }], traces: [] };

describe("the trainer's log", () => {
  test.each([
    ["a warm-up and a decay", (step) => ({ "optim/lr": 1e-6 * Math.min((step - 1) / 8, 1 - step / 31) }), []],
    ["a slow decline of entropy", (step) => ({ "entropy/all/mean": 0.4 - step / 200 }), []],
    ["a learning rate that jumps", from(20, { "optim/lr": 1e-5 }), ["1 optimizer 20"]],
    ["a learning rate of 0", () => ({ "optim/lr": 0 }), ["1 optimizer 1"]],
    ["a spike of the gradient norm", (step) => step === 12 && { "optim/grad_norm": 5 }, ["1 optimizer 12"]],
    ["a loss that jumps", from(15, { "loss/mean": 3 }), ["1 optimizer 15"]],
    [
      "a gradient norm that is left out of the last row",
      from(30, { "optim/grad_norm": undefined }),
      ["1 optimizer 30"],
    ],
    ["a gradient norm that is never logged", () => ({ "optim/grad_norm": undefined }), []],
    ["entropy that collapses", from(10, { "entropy/all/mean": 0.05 }), ["1 entropy 10"]],
    ["entropy that explodes", from(10, { "entropy/all/mean": 3 }), ["1 entropy 10"]],
    ["a mismatch", (step) => ({ "mismatch_kl/all/mean": step < 9 ? 0.001 : 0.08 }), ["1 logprob-mismatch 9"]],
  ])("%s", (_, logged, expected) => expect(story(diagnosed({ logged }))).toEqual(expected));

  test("rows of other producers, rows without a step and abandoned steps are not read", () => {
    const diagnosis = diagnosed({ logged: from(25, { "optim/grad_norm": 50 }) });
    diagnosis.addMetrics({ step: 21, values: HEALTHY_LOG });
    diagnosis.addMetrics({ step: 22, producer: "orchestrator", values: { "loss/mean": 99 } });
    diagnosis.addMetrics({ step: null, values: { "optim/grad_norm": 99 } });
    expect(story(diagnosis)).toEqual([]);
  });

  test("a row that is yet to come is not a value that was left out", () => {
    const diagnosis = new RunDiagnosis();
    for (const step of [1, 2, 3]) {
      diagnosis.addMetrics({ step, values: { "optim/lr": 1e-6 } });
      if (step < 3) diagnosis.addMetrics({ step, values: { "loss/mean": 0.1 } });
    }
    expect(story(diagnosis)).toEqual([]);
    expect(story(diagnosis.addMetrics({ step: 4, values: { "optim/lr": 1e-6 } }))).toEqual(["1 optimizer 3"]);
  });
});

describe("the episodes", () => {
  const entropy = ({ step }) => ({ read: { entropy: step < 14 ? 0.5 : 0.05 } });
  const flipped = ({ step, member }) => ({ trace: { advantage: (member % 2 ? 1 : -1) * (step < 8 ? 1 : -1) } });
  const level = ({ step, group }) => ({
    fields: [["task.level", group % 3]],
    ...(step >= 11 && group % 3 === 2 && { reward: 0 }),
  });

  test.each([
    ["entropy without a log", entropy, "entropy 14"],
    ["replies that shrink to nothing", from(12, { trace: { outputTokens: 5 } }), "length-collapse 12"],
    ["empty replies", from(12, { read: { characters: 0 } }), "empty-episodes 12"],
    ["garbled replies", from(12, { read: { garbled: true } }), "garbled-text 12"],
    ["a flipped sign", flipped, "advantage-mismatch 8"],
    ["a slice that stops succeeding", level, "stuck-tasks 11"],
    ["a collapse", from(12, { reward: 0 }), "reward-drop 12"],
  ])("%s", (_, make, first) => expect(story(diagnosed({ make }))[0]).toBe(`1 ${first}`));

  test("replies that only become brief are no finding", () => {
    expect(story(diagnosed({ make: from(12, { trace: { outputTokens: 70 } }) }))).toEqual([]);
  });

  test("a reward that stays flat is a finding, and one that rose at first is not", () => {
    expect(story(diagnosed({ steps: 90 }))).toEqual(["1 no-learning 1"]);
    expect(
      story(diagnosed({ steps: 90, make: ({ step, member }) => step < 5 && member > 1 && { reward: 0 } })),
    ).toEqual([]);
  });

  test("groups that are all solved get other advice than groups that all fail", () => {
    const advice = (reward) => diagnosed({ make: () => ({ reward }) }).report().findings[0].advice;
    expect([1, 0.2, 0].map((reward) => advice(reward).match(/too easy|grader/)[0])).toEqual([
      "too easy",
      "grader",
      "grader",
    ]);
  });

  test("length is blamed on a reward only if that favours long replies", () => {
    const growing =
      (paid) =>
      ({ step, member }) => ({
        trace: { outputTokens: (step < 12 ? 100 : 400) + (paid ? member % 2 : member >> 1) * 50 },
      });
    const advice = (paid) => diagnosed({ make: growing(paid) }).report().findings[0].advice;
    expect([advice(true), advice(false)]).toEqual([
      expect.stringContaining("favours the longer"),
      expect.stringContaining("do not show"),
    ]);
  });

  test("under max_staleness an episode's age counts from its end, and a sampler that gets no weights is found", () => {
    const run = { label: "run", config: { max_staleness: 8 } };
    expect(story(diagnosed({ run, make: () => ({ policyVersion: 0 }) }))).toEqual([]);
    const lagging = ({ step }) => ({ policyVersion: 0, policyEnd: Math.max(0, step - 13) });
    expect(story(diagnosed({ run: { ...run, config: { max_staleness: 16 } }, make: lagging }))).toEqual([]);
    const frozen = ({ step }) => ({ policyVersion: 0, policyEnd: Math.min(step - 1, 9) });
    expect(story(diagnosed({ run, make: frozen }))).toEqual(["1 staleness 11"]);
  });

  test("a finding can name every episode that shows it", () => {
    const diagnosis = diagnosed({ make: ({ step, member }) => step === 7 && member > 1 && failed });
    const [{ episodes, episode_count }] = diagnosis.report({ allEpisodes: true }).findings;
    const expected = Array.from({ length: 24 }, (_, at) => at).filter((at) => at % 4 > 1);
    expect([episodes.toSorted(), episode_count]).toEqual([expected.map((at) => `7-${at}`).sort(), 12]);
  });
});

describe("incidents", () => {
  const make = ({ step, group }) => ({
    env: group % 2 ? "math" : "code",
    ...(step === 5 && failed),
    ...(step >= 21 && { reward: 0, trace: { outputTokens: 900 } }),
  });
  const logged = from(20, { "optim/lr": 1e-4 });

  test("the gravest comes first, with its cause and then the symptoms of every environment", () => {
    const { findings } = diagnosed({ make, logged }).report();
    expect(findings.map(({ incident, code, advice }) => [incident, code, advice !== null])).toEqual([
      [1, "optimizer", true],
      ...["reward-drop", "length-growth", "dead-groups"].flatMap((code) => [
        [1, code, false],
        [1, code, false],
      ]),
      [2, "error-spike", true],
    ]);
  });

  test("each is told once, at once, also across restarts, and asking often changes nothing", () => {
    const [diagnosis, told] = [new RunDiagnosis(), []];
    let saved = "[]";
    for (let step = 1; step <= 30; step++) {
      addStep(diagnosis, step, make);
      diagnosis.addMetrics({ step, values: { ...HEALTHY_LOG, ...logged(step) } });
      const log = new IncidentLog(JSON.parse(saved));
      told.push(...log.update(diagnosis.report()).map(({ id }) => [step, id]));
      saved = JSON.stringify(log);
    }
    expect(told).toEqual([
      [5, "error-spike@5"],
      [20, "optimizer@20"],
    ]);
    expect(diagnosis.report()).toEqual(diagnosed({ make, logged }).report());
  });
});

test("one failed call long before a tool comes into use is not the onset of its failures", () => {
  const make = ({ step, group, member }) => {
    const use = (calls, errors) => ({ read: { tools: [{ name: "calculator", calls, errors, cause: null }] } });
    if (step === 11 && group + member === 0) return use(1, 1);
    if (step > 50) return use(4, step >= 60 ? 4 : Number(step > 52 || member < 2));
  };
  const { findings } = diagnosed({ make, steps: 80 }).report();
  expect(findings.find(({ code }) => code === "tool-errors").onset).toBeGreaterThan(50);
});
