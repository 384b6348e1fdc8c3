import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodekit, fixture, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";

const withHeader = fixture("cases/export-unredacted/in.jsonl");

test("push takes further secrets from a file and a variable, and says what it replaced", async () => {
  const cwd = scratch();
  const key = ["sk", "proj", "MADEUP0000aaaa1111bbbb2222cccc3333"].join("-");
  writeFileSync(
    join(cwd, "in.jsonl"),
    readFileSync(withHeader, "utf8").replace("wren", `${key} Heron Kestrel plum-tart`),
  );
  writeFileSync(join(cwd, "secrets.txt"), '\ufeff# Ours\r\nHeron \r\n\r\nexport DESSERT="plum-tart"\r\n');
  const flags = ["--sink", "file,dir=out", "--state", "state", "--secrets-file", "secrets.txt", "--secret-env", "BIRD"];
  const { status, stdout, stderr } = await episodekit(["push", "in.jsonl", ...flags, "--json"], {
    cwd,
    env: { BIRD: "Kestrel" },
  });
  expect(status).toBe(0);
  expect(stderr).toContain("Redacted 2 keys, 3 listed secrets, in 1 of 1 episode.");
  expect(JSON.parse(stdout).redaction).toMatchObject({ episodes: 1, replacements: { key: 2, custom: 3 } });
  expect(stdout + stderr + readFileSync(join(cwd, "out/traces.jsonl"), "utf8")).not.toMatch(
    /MADEUP|Heron|Kestrel|plum/,
  );
});

test("a secret that is given in place of a variable's name is refused, and not printed", async () => {
  const { status, stderr } = await episodekit(["migrate", withHeader, "--out", "-", "--secret-env", "tok-MADEUP-1"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("names no variable that is set")]);
  expect(stderr).not.toContain("MADEUP");
});

test.each([
  ["migrate", "--no-redact"],
  ["export --format samples", "--upstream"],
])("%s redacts and counts, unless given %s", async (command, flag) => {
  const run = (...flags) => episodekit([...command.split(" "), withHeader, "--out", "-", ...flags]);
  const [plain, redacted] = await Promise.all([run(flag), run()]);
  expect(plain).toMatchObject({ status: 0, stdout: expect.stringContaining("MADEUP") });
  expect(redacted.stderr).toContain("Redacted 1 key, in 1 of 1 episode.");
  expect(plain.stderr + redacted.stdout + redacted.stderr).not.toMatch(/MADEUP/);
});

test("--out does not replace the secrets file", async () => {
  const secrets = join(scratch(), "secrets.txt");
  writeFileSync(secrets, "Heron\n");
  const { status } = await episodekit(["migrate", withHeader, "--redact", "--secrets-file", secrets, "--out", secrets]);
  expect([status, readFileSync(secrets, "utf8")]).toEqual([2, "Heron\n"]);
});
