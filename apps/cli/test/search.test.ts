import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodekit, fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";

test("repeated texts, patterns and labels are flags, and a file of labels is never overwritten", async () => {
  const run = fixture("cases/repeated-text/traces.jsonl");
  const labels = join(scratch(), "review.csv");
  const content = "episode_id,cause\nb,guess\nc,guess\nz,guess\n";
  writeFileSync(labels, content);
  const [texts, labelled, overwriting] = await Promise.all([
    episodekit(["list", run, "--text", "alpha", "--text", "beta"]),
    episodekit(["list", run, "--labels", labels, "--where", "labels.cause=guess", "--where", "assistant!=~^al"]),
    episodekit(["export", run, "--labels", labels, "--format", "csv", "--out", labels]),
  ]);
  // The run recorded no usage, so its tokens are unknown.
  expect(texts.stdout.replace(/ +/g, " ")).toMatch(/^c #2 ok \S+ 1 - alpha.*\n$/);
  expect(labelled.stdout).toMatch(/^b .*\n$/);
  expect(labelled.stderr).toContain("1 labelled id matched no episode.");
  expect([overwriting.stderr, readFileSync(labels, "utf8")]).toEqual([expect.stringContaining("both name"), content]);
});

test("superseded episodes are out of stats, and are delivered all the same", async () => {
  const run = scratch();
  const stream = join(run, "monitors/file/traces/stream");
  mkdirSync(stream, { recursive: true });
  const record = (step, at) =>
    quizRecord(`episode-${at}`, {
      run: { type: "train", id: "r", work: { type: "train", step } },
      trace: { info: { arrival: { step } } },
    });
  writeRun(stream, "00000", [1, 2, 3, 2, 3].map(record));
  const [stats, pushed] = await Promise.all([
    episodekit(["stats", run]),
    episodekit(["push", run, "--sink", `file,dir=${scratch()}`, "--state", scratch(), "--json"]),
  ]);
  expect(stats.stdout).toContain("2 superseded episodes");
  expect(stats.stdout).not.toContain("Total tokens");
  expect(pushed.stdout).toContain('"delivered":5');
});
