import { toEpisode } from "@episodekit/schema";
import { fixture, quizRecord, readLines } from "@episodekit/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { digestEpisode, digestFilter, episodeFilter, RunStats } from "./index.ts";
import { EpisodeTables, holdsFields } from "./tables/index.ts";

const withData = (id, data, more = {}) =>
  toEpisode(quizRecord(id, { task: { type: "Quiz", key: id, data: { prompt: "Q", ...data } }, ...more }));
const scores = (correct, judge) => ({ rewards: { correct: { score: correct }, judge: { score: judge, weight: 0.5 } } });
const training = (step, start) => ({
  type: "train",
  id: "r",
  work: { type: "train", step, policy: { start, end: start } },
});

const episodes = [
  withData(
    "a",
    { difficulty: "hard", level: 10, tags: ["x", "y"], meta: { "year.made": "2024", open: true } },
    {
      trace: { ...scores(1, 0.75), metrics: { calls: 3 }, info: { advantage: 0.5, effective: true } },
      run: training(9, 5),
    },
  ),
  withData("b", { difficulty: "easy", level: 9, tags: ["y"] }, { trace: scores(0, 0.25), run: training(9, 8) }),
  withData("c", { essay: `${"word ".repeat(100)}end` }, { trace: { ...scores(1, 1), dropped: "why" }, ok: false }),
  toEpisode({ rollout_id: "d", example_id: 7, prompt: "Q", completion: "A", reward: 0, info: { difficulty: "hard" } }),
];
const kept = (...where) =>
  episodes
    .filter((episode) => episodeFilter({ where })(episode))
    .map(({ id }) => id)
    .join("");

describe("a condition", () => {
  test.each([
    ["task.difficulty=hard", "ad"],
    [" task.difficulty == 'hard' ", "ad"],
    ["info.difficulty=hard", "d"],
    ["task.info.difficulty=hard", "d"],
    ["task.difficulty!=hard", "b"],
    ["task.difficulty=null", "c"],
    ["task.difficulty!=null", "abd"],
    ["task.difficulty<f", "b"],
    ["task.level>9", "a"],
    ["task.level=9.0", "b"],
    ["task.tags=x", "a"],
    ["task.tags!=x", "b"],
    ["task.meta.year.made>=2024", "a"],
    ["task.meta.open=True", "a"],
    ["task.essay~WORD END", "c"],
    ["task.difficulty!~ar", "b"],
    ["task.constructor!=null", ""],
    ["task=7", "d"],
    ["rewards.judge>=0.5", "a"],
    ["reward>1", "a"],
    ["metrics.calls<=3", "a"],
    ["advantage>0", "a"],
    ["staleness>0", "a"],
    ["policy_version=8", "b"],
    ["effective=false", "b"],
    ["dropped=true", "c"],
    ["error=Unknown", "c"],
    ["turns>0", "d"],
  ])("%s keeps %j", (condition, ids) => expect(kept(condition)).toBe(ids));

  test("holds together with the others", () => expect(kept("task.tags=y", "reward<1")).toBe("b"));

  test.each([
    ["turns", "is not a condition"],
    ["turns=>2", "is not a condition"],
    ["difficulty=hard", "Write task.difficulty"],
    ["turns>many", "turns is a number"],
    ["ok=yes", "true or false"],
    ["task.a=1 and task.b=2", "several conditions"],
  ])("%s is refused", (condition, message) => expect(() => kept(condition)).toThrow(message));

  test("tells integers past 2^53 apart", () => {
    const [one, other] = readLines(fixture("cases/task-key-by-flag/big-ids.jsonl")).map((line) => toEpisode(line));
    const matches = episodeFilter({ where: [`task.idx=${digestEpisode(one).task.index}`] });
    expect([matches(one), matches(other)]).toEqual([true, false]);
  });

  test("tells text from a number if it is in quotes, and forgives a figure its rounding", () => {
    const versions = [3.1, "3.10", "3.1"].map((python) => withData("e", { python }));
    expect(versions.map((episode) => episodeFilter({ where: ['task.python="3.10"'] })(episode))).toEqual([
      false,
      true,
      false,
    ]);
    const sum = withData("e", {}, { trace: { rewards: { a: { score: 0.1 }, b: { score: 0.2 } } } });
    const filters = [
      { where: ["reward<=0.3"] },
      { where: ["reward=0.3"] },
      { maxReward: 0.3 },
      { where: ["reward>0.3"] },
    ];
    expect(filters.map((filter) => episodeFilter(filter)(sum))).toEqual([true, true, true, false]);
  });

  test("throws rather than miss a value that a digest left out", () => {
    expect(() => digestFilter({ where: ["task.essay~end"] })(digestEpisode(episodes[2]))).toThrow("task.essay");
  });
});

test("a digest that holds a field unasked has the value that it would have if asked", () => {
  const key = fc.constantFrom("a", "b", "info", "legacy");
  const { members } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(null, 0, "x", "x".repeat(99), [], ["x", 2, {}]), tie("members")),
    members: fc.dictionary(key, tie("value"), { noNullPrototype: true }),
  }));
  const path = fc.array(key, { minLength: 1, maxLength: 3 }).map((keys) => `task.${keys.join(".")}`);
  fc.assert(
    fc.property(members, fc.boolean(), path, (data, classic, name) => {
      const episode = classic ? toEpisode({ prompt: "Q", completion: "A", info: data }) : withData("e", data);
      const groups = (digest) => new RunStats({ by: [name] }).add(digest).report().by;
      const plain = digestEpisode(episode);
      if (holdsFields(new EpisodeTables([plain]), [name]))
        expect(groups(plain)).toEqual(groups(digestEpisode(episode, { fields: [name] })));
    }),
    { seed: 17, numRuns: 400 },
  );
});

describe("a breakdown", () => {
  function groups(name, all = episodes) {
    const stats = new RunStats({ by: [name] });
    for (const episode of all) stats.merge(new RunStats({ by: [name] }).add(digestEpisode(episode)).snapshot());
    return stats.report().by[name];
  }

  test.each([
    ["task.difficulty", "easy 1, hard 2, null 1"],
    ["task.level", "9 1, 10 1, null 2"],
    ["task.tags", "x 1, y 2, null 2"],
    ["rewards.judge", "0.25 1, 0.75 1, null 2"],
    ["ok", "false 1, true 3"],
  ])("by %s is %s", (name, expected) => {
    expect(
      groups(name)
        .map(({ key, episodes }) => `${key} ${episodes}`)
        .join(", "),
    ).toBe(expected);
  });

  test("has each reward and metric, without those of dropped traces", () => {
    const [ninth, none] = groups("step");
    expect(ninth).toMatchObject({
      rewards: { correct: { mean: 0.5, traces: 2 }, judge: { mean: 0.5, traces: 2 } },
      metrics: { calls: { mean: 3, traces: 1 } },
      reward_range: [0.125, 1.375],
    });
    expect(Object.keys(none.rewards)).toEqual(["reward"]);
  });

  test("by group takes the recorded one, else a task at a step", () => {
    const attempt = (step, reward, id) =>
      toEpisode(quizRecord("e", { reward, run: training(step, 0), ...(id && { group: { id } }) }));
    const all = [
      attempt(1, 0, "g"),
      attempt(1, 1, "g"),
      attempt(1, 1, "h"),
      attempt(2, 0),
      attempt(2, 0),
      attempt(10, 1),
    ];
    expect(groups("group", all).map(({ label, episodes, reward_range }) => [label, episodes, ...reward_range])).toEqual(
      [
        ["train 1 #0 g", 2, 0, 1],
        ["train 1 #0 h", 1, 1, 1],
        ["train 2 #0", 2, 0, 0],
        ["train 10 #0", 1, 1, 1],
      ],
    );
  });
});
