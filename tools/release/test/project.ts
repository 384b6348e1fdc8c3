// A user's project, outside the checkout.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { fixture, installer, readLines, root, scratch } from "@episodekit/testkit";
import { expect } from "vitest";

/** Runs a program as a user would: with none of this workspace's settings, and with the tests' empty home folder. */
export async function run(cwd: string, command: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env: { ...process.env, ...outside } }).catch(
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );
  return stdout;
}

/** Clears what npm and pnpm tell a script about the workspace that it runs in. */
export const outside = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(npm_(package|lifecycle)_|npm_config_(local_prefix|loglevel)$|NODE_PATH$|INIT_CWD$)/.test(name))
    .map((name) => [name, undefined]),
);

/** An empty project with some packages installed. Our own scope is served by `registry`, or by nobody. */
export async function project(packages: string[], registry = "http://127.0.0.1:1") {
  const dir = scratch();
  writeFileSync(join(dir, "package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(join(dir, ".npmrc"), `@episodekit:registry=${registry}\nfetch-retries=0\n`);
  await installer("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...packages], {
    cwd: dir,
    env: outside,
  });
  return dir;
}

/** A new git repository that holds the working tree, uncommitted changes included. */
export async function snapshot() {
  const dir = scratch();
  const files = await run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  const deleted = (await run(root, "git", "ls-files", "-z", "--deleted")).split("\0");
  for (const file of files.split("\0").filter((name) => !deleted.includes(name))) {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    cpSync(join(root, file), join(dir, file));
  }
  await run(dir, "git", "init", "--quiet", "--initial-branch=main");
  await commitAll(dir);
  return dir;
}

export async function commitAll(dir: string) {
  await run(dir, "git", "add", "--all");
  await run(dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Snapshot");
}

/** Has a project's installed command do its main jobs: the demo, a push, and an export that needs WebAssembly. */
export async function expectWorkingCommand(dir: string) {
  const episodekit = (...args: string[]) => run(dir, join(dir, "node_modules/.bin/episodekit"), ...args);
  const multi = fixture("sample-run/multi");

  const pushed = JSON.parse(await episodekit("push", multi, "--sink", "console", "--sink", "file,dir=out", "--json"));
  expect(pushed.sinks).toMatchObject([{ delivered: 12 }, { delivered: 12 }]);
  expect(readLines(join(dir, "out/traces.jsonl"))).toHaveLength(12);

  await episodekit("export", multi, "--format", "parquet", "--out", "traces.parquet");
  expect(readdirSync(dir)).toContain("traces.parquet");

  await episodekit("demo");
  expect(JSON.parse(await episodekit("stats", "episodekit-out", "--json")).episodes).toBeGreaterThan(0);
}
