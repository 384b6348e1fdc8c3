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

/** An empty project. Our own scope is served by `registry`, or by nobody. */
export function emptyProject(registry = "http://127.0.0.1:1") {
  const dir = scratch();
  writeFileSync(join(dir, "package.json"), '{ "private": true, "type": "module" }');
  const settings = ["fetch-retries=0", "audit=false", "fund=false", "prefer-offline=true"];
  writeFileSync(join(dir, ".npmrc"), [`@episodekit:registry=${registry}`, ...settings].join("\n"));
  return dir;
}

/** Runs a line of shell that installs something, and so needs the user's registry settings. Gives what it printed. */
export async function shell(cwd: string, line: string, env = {}) {
  return (await installer("sh", ["-c", line], { cwd, env: { ...outside, ...env } })).stdout;
}

/** `npm run package`, as the READMEs give it, from a folder outside the checkout. */
export const npmPackage = (cwd: string, args: string) =>
  shell(cwd, `npm --silent --prefix "$CLONE" run package -- ${args}`, { CLONE: root });

/** Lets a snapshot take from this checkout what has been built from the same sources. */
export async function sharedBuilds() {
  const git = await run(root, "git", "rev-parse", "--path-format=absolute", "--git-common-dir");
  return { TURBO_CACHE_DIR: join(dirname(git.trim()), ".turbo/cache") };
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
export async function expectWorkingCommand(dir: string, command = [join(dir, "node_modules/.bin/episodekit")]) {
  const episodekit = (...args: string[]) => run(dir, ...command, ...args);
  const multi = fixture("sample-run/multi");

  const pushed = JSON.parse(await episodekit("push", multi, "--sink", "console", "--sink", "file,dir=out", "--json"));
  expect(pushed.sinks).toMatchObject([{ delivered: 12 }, { delivered: 12 }]);
  expect(readLines(join(dir, "out/traces.jsonl"))).toHaveLength(12);

  await episodekit("export", multi, "--format", "parquet", "--out", "traces.parquet");
  expect(readdirSync(dir)).toContain("traces.parquet");

  await episodekit("demo");
  expect(JSON.parse(await episodekit("stats", "episodekit-out", "--json")).episodes).toBeGreaterThan(0);
}
