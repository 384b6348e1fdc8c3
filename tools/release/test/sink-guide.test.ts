// The two ways to start a sink package work as they are written, with no registry of ours.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeBlocks, episodekit, fixture, root, startServer } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { emptyProject, run, shell } from "./project.ts";

const example = join(root, "examples/sqlite-sink");

const blockOf = (page, language, word) =>
  codeBlocks(readFileSync(page, "utf8"), language).find((block) => block.includes(word));

const follow = (dir, lines) =>
  shell(dir, lines.trim().replaceAll("\n", " && ").replace("path/to/clone", '"$CLONE"'), { CLONE: root });

test("the guide's sink is built and packed, and delivers from a user's project", async () => {
  const guide = join(root, "docs/guides/writing-a-sink.md");
  const author = emptyProject();
  await follow(author, blockOf(guide, "sh", "npm init"));
  mkdirSync(join(author, "src"));
  writeFileSync(join(author, "src/index.ts"), blockOf(guide, "ts", "defineSink"));
  cpSync(join(example, "tsconfig.json"), join(author, "tsconfig.json"));
  await follow(author, blockOf(guide, "sh", "prepack"));

  const user = emptyProject();
  await shell(author, 'npm pkg set name=my-sink && npm pack --pack-destination "$USER_DIR"', { USER_DIR: user });
  await shell(user, "npm install ./my-sink-*.tgz && npm ci");

  const webhook = await startServer(() => ({}));
  const sink = `my-sink,url=${webhook.url},token=made-up`;
  const { status, stderr } = await episodekit(["push", fixture("sample-run/multi"), "--sink", sink], { cwd: user });
  expect(status, stderr).toBe(0);
  const received = webhook.requests.map(({ body }) => body).join("");
  expect(received.trim().split("\n")).toHaveLength(12);
});

test("a copy of the SQLite example builds, and passes its contract tests", async () => {
  const dir = emptyProject();
  for (const name of ["src", "test", "tsconfig.json"]) {
    cpSync(join(example, name), join(dir, name), { recursive: true });
  }
  const manifest = JSON.parse(readFileSync(join(example, "package.json"), "utf8"));
  const dependencies = { libsql: manifest.dependencies.libsql };
  writeFileSync(join(dir, "package.json"), JSON.stringify({ ...manifest, dependencies }));
  await follow(dir, blockOf(join(example, "README.md"), "sh", "run package"));

  await shell(dir, "npm run build");
  const { numPassedTests, success } = JSON.parse(
    await run(dir, join(dir, "node_modules/.bin/vitest"), "run", "--reporter=json"),
  );
  expect(success).toBe(true);
  expect(numPassedTests).toBeGreaterThan(0);
});
