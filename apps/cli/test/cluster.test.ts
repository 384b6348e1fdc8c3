// What needs no server. The rest is in tools/cluster.
import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { episodekit, fixture, root, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";

const nowhere = "nats://me:hunter2@127.0.0.1:1";
const multi = fixture("sample-run/multi");

test.each([
  [["relay", "--spool", nowhere, "--sink", "console"], "--accept-duplicates"],
  [["relay", "--spool", nowhere, "--sink", "platform,apiKey=made-up"], "stored twice by: platform"],
  [["relay", "--spool", `${nowhere}/run`, "--sink", "console"], "Leave the /RUN out"],
  [["finish", "--spool", nowhere], "Name the run"],
  [["push", multi, "--spool", `${nowhere}x`], "bad host or port"],
  [["push", multi], "--sink or --spool"],
])("%j cannot start", async (args, advice) => {
  const { status, stderr } = await episodekit(args);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(advice) });
  expect(stderr).not.toContain("hunter2");
});

test("without the optional package, the command works, and --spool gives the install line", async () => {
  const [cli, copy] = [join(root, "apps/cli"), scratch()];
  for (const part of ["bin", "dist", "package.json"]) cpSync(join(cli, part), join(copy, part), { recursive: true });
  const options = { cwd: copy, env: { ...process.env, NODE_PATH: "" } };
  const push = (...flags) =>
    promisify(execFile)(process.execPath, ["bin/episodekit.js", "push", multi, ...flags], options);

  expect((await push("--sink", "console")).stdout).toContain("12 delivered");
  await expect(push("--spool", nowhere)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("npm run package -- jetstream"),
  });
});
