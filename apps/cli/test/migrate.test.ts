import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { placementOf } from "@episodekit/aggregates";
import { episodekit, fixture, quizRecord, readJsonl, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";

const text = (path) => readFileSync(path, "utf8");
const awkward = (name) => fixture(`awkward-inputs/${name}.jsonl`);

test("it is repeatable to the byte, changes nothing the second time, and says what it moved", async () => {
  const dir = scratch();
  const [first, second] = ["first", "second"].map((name) => join(dir, `${name}.jsonl`));
  const inputs = [awkward("mixed-generations"), awkward("big-integers"), fixture("conformance/v0")];
  const [written, printed] = await Promise.all(
    [first, "-"].map((out) => episodekit(["migrate", ...inputs, "--out", out])),
  );
  expect(written).toMatchObject({ status: 0, stdout: "" });
  expect(written.stderr).toMatch(/^Wrote 30 episodes to .*trace-0\.2\.0 \(1\)/);
  expect(written.stderr).toMatch(/ 5 {2}traces\[\]\.agent\.config\.retries\.include: unknown field\n/);
  expect(printed.stdout).toBe(text(first));
  for (const digits of ["9007199254740993", "18446744073709551617", "-9223372036854775807"]) {
    expect(text(first)).toContain(digits);
  }
  expect(readJsonl(first).at(-1)).toMatchObject({ env: { id: "harbour-quiz" }, run: { type: "eval" } });

  const again = await episodekit(["migrate", first, "--out", second]);
  expect(again.stderr).toBe(`Wrote 30 episodes to ${second}, from episode-0.3.1.\n`);
  expect(text(second)).toBe(text(first));
  expect(readdirSync(dir).sort()).toEqual(["first.jsonl", "second.jsonl"]);
});

test("a newer writer's unknown fields are kept", async () => {
  const { stdout } = await episodekit(["migrate", awkward("newer-writer"), "--out", "-"]);
  expect(JSON.parse(stdout.split("\n")[0])).toEqual(readJsonl(awkward("newer-writer"))[0]);
});

test("the step that only a folder gave is kept", async () => {
  const dir = scratch();
  const run = { type: "train", id: "r", work: { type: "train", step: 3 } };
  const lines = [quizRecord("a"), quizRecord("b", { run })].map((record) => `${JSON.stringify(record)}\n`);
  mkdirSync(join(dir, "step_3"));
  writeFileSync(join(dir, "step_3", "traces.jsonl"), lines.join(""));
  const out = join(scratch(), "traces.jsonl");
  await episodekit(["migrate", dir, "--out", out]);
  expect(readJsonl(out).map((episode) => placementOf(episode).step)).toEqual([3, 3]);
});

test("a bad line is reported and kept, and the rest is written", async () => {
  const [out, rejects] = ["out", "rejects"].map((name) => join(scratch(), `${name}.jsonl`));
  const { status, stderr } = await episodekit(["migrate", awkward("not-records"), "--out", out, "--rejects", rejects]);
  expect(status).toBe(1);
  expect(stderr).toContain("not-records.jsonl:4: not an episode: it looks like a row of metrics");
  expect(stderr).toContain("Left out 3 records");
  expect(readJsonl(out)).toHaveLength(2);
  expect(text(rejects)).toContain('{"step": 3, "loss": 0.2}');
});

test("it never writes over its input, under any name, nor over the output when it cannot start", async () => {
  const dir = scratch();
  const [run, link, out] = ["run", "link.jsonl", "out.jsonl"].map((name) => join(dir, name));
  cpSync(fixture("conformance/v0"), run, { recursive: true });
  const input = join(run, "results.jsonl");
  symlinkSync(input, link);
  writeFileSync(out, "earlier");
  const attempts = [
    [input, input],
    [run, link],
    [join(dir, "absent"), out],
  ];
  const results = await Promise.all(attempts.map(([from, to]) => episodekit(["migrate", from, "--out", to])));
  expect(results.map(({ status }) => status)).toEqual([2, 2, 2]);
  expect([text(input), text(out)]).toEqual([text(fixture("conformance/v0/results.jsonl")), "earlier"]);
});
