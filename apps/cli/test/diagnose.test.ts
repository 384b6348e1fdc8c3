import { episodekit, fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";

test("diagnose exits with 1 only for findings under --fail-on-findings, and prints a record's text as text", async () => {
  const errors = [{ type: "Boom", message: "\u001b[2Jgone" }];
  const records = [0, 1, 2, 3].map((idx) => quizRecord(`e${idx}`, { idx, ok: false, errors }));
  const sick = writeRun(scratch(), "sick", records);
  const [text, json, healthy] = await Promise.all([
    episodekit(["diagnose", sick, "--details"]),
    episodekit(["diagnose", sick, "--json", "--fail-on-findings"]),
    episodekit(["diagnose", fixture("sample-run/single-b"), "--fail-on-findings"]),
  ]);
  expect([text.status, json.status, healthy.status]).toEqual([0, 1, 0]);
  expect(text.stdout).toContain('4 of 4 episodes (100%) failed, mostly with "Boom: \\u001b[#"');
  expect(text.stdout).toMatch(/staleness +skipped +an evaluation is not trained on/);
  expect(JSON.parse(json.stdout).findings).toMatchObject([{ code: "error-spike", episodes: ["e0", "e1", "e2", "e3"] }]);
  expect(healthy.stdout).toContain("No sign of trouble");
});
