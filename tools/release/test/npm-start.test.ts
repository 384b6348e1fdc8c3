import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, root, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";
import { outside } from "./project.ts";

// A write that never ends keeps the command winding down for long enough to meet a repeated signal.
const STALLING_SINK = `
  import { writeFileSync } from "node:fs";
  const write = () => new Promise(() => writeFileSync("stalled", ""));
  export default { apiVersion: 1, name: "stalling", open: () => ({ write }) };`;

test.each([
  ["SIGTERM to npm alone", (pid) => process.kill(pid, "SIGTERM")],
  ["Ctrl-C, which goes to npm and the command both,", (pid) => process.kill(-pid, "SIGINT")],
])("%s stops the command in good order", async (_, signal) => {
  const cwd = scratch();
  writeFileSync(join(cwd, "sink.mjs"), STALLING_SINK);
  const args = [
    "--silent",
    "--prefix",
    root,
    "start",
    "--",
    "push",
    fixture("sample-run/multi"),
    "--sink",
    "./sink.mjs",
  ];
  const npm = spawn("npm", args, { cwd, env: { ...process.env, ...outside }, detached: true });
  let output = "";
  let closed = false;
  for (const stream of [npm.stdout, npm.stderr]) {
    stream.on("data", (text) => {
      output += text;
    });
  }
  const closing = once(npm, "close").finally(() => {
    closed = true;
  });
  onTestFinished(() => void (closed || process.kill(-npm.pid, "SIGKILL")));

  await expect.poll(() => existsSync(join(cwd, "stalled")), { timeout: 120_000 }).toBe(true);
  signal(npm.pid);
  await expect.poll(() => output).toContain("To resume, run the same command again");
  expect(await closing).toEqual([130, null]);
});
