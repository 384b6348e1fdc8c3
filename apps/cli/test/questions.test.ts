import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodekit, fixture, quizRecord, readLines, scratch, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";

const singleA = fixture("sample-run/single-a");

/** The judge is fooled more at each step, and the answers get worse. */
function fooledJudge() {
  const records = [1, 2].flatMap((step) =>
    Array.from({ length: 12 }, (_, idx) => {
      const rewards = { correct: { score: +(idx < 12 - 4 * step) }, judge: { score: step - 1 } };
      return quizRecord(`e${step}-${idx}`, {
        idx,
        trace: { rewards },
        run: { type: "train", id: "r", work: { type: "train", step } },
      });
    }),
  );
  return writeRun(scratch(), "run", records);
}

test.each([
  [
    ["stats", "--by", "step,group"],
    ["step correct judge\n 1 0.667 (12) 0.000 (12)\n 2 0.333 (12) 1.000 (12)", "spread"],
  ],
  [
    ["compare", "--steps-a", "1", "--steps-b", "2"],
    ["steps 2", "The rewards disagree", "correct reward 0.667 0.333 -0.333"],
  ],
  [
    ["list", "--where", "rewards.correct=0", "--where", "task.idx<9", "--sort", "-task.idx", "--limit", "1"],
    [/^e1-8 .* 8\n$/],
  ],
])("%j prints its answer", async ([command, ...flags], phrases) => {
  const { stdout } = await episodekit([command, fooledJudge(), ...flags]);
  for (const phrase of phrases) expect(stdout.replace(/ +/g, " ")).toMatch(phrase);
});

test("tasks prints only the list to stdout", async () => {
  expect(await episodekit(["tasks", singleA, "--solved", "always,never", "--select", "idx"])).toMatchObject({
    status: 0,
    stdout: "[0,2,5]\n",
    stderr: "3 of 6 tasks.\n",
  });
});

test.each([
  ["push", "--sink", "console", "--state"],
  ["export", "--format", "episodes", "--out"],
  ["migrate", "--out"],
])("%s says how many numbers became null", async (command, ...flags) => {
  const { stdout, stderr } = await episodekit([
    command,
    fixture("cases/nan-not-counted/in.jsonl"),
    ...flags,
    join(scratch(), "out"),
  ]);
  expect(stdout + stderr).toContain("1 number became null");
});

test("push takes from a stream a model that only the calls name", async () => {
  const record = JSON.parse(readLines(`${singleA}/traces.jsonl`)[0]);
  record.traces[0].agent.config.model = undefined;
  record.traces[0].calls = record.traces[0].calls.map((call) => ({ ...call, model: "only-in-calls" }));
  const cwd = scratch();
  const sink = `export default { name: "echo", apiVersion: 1, open: ({ run }) => (console.log(run.model), { write() {} }) };`;
  writeFileSync(join(cwd, "sink.mjs"), sink);
  const { stdout } = await episodekit(["push", "-", "--sink", "./sink.mjs"], { cwd, input: JSON.stringify(record) });
  expect(stdout).toContain("only-in-calls");
});
