// ruff on all of the project's Python, and ty on the part that ships. Their settings are at the root.
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { pythonPath } from "./python.ts";

async function expectClean(program, ...args) {
  const command = join(dirname(await pythonPath("lint")), program);
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: join(import.meta.dirname, "../..") });
  expect(status, `${stdout}${stderr}`).toBe(0);
}

test("Python passes ruff", () => expectClean("ruff", "check", "--no-cache"));

test("Python is formatted", () => expectClean("ruff", "format", "--no-cache", "--diff"));

test("Python that ships passes ty", async () => expectClean("ty", "check", "--python", await pythonPath()));
