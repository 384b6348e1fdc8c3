// `episodekit.open`, in a folder that is laid out as the wheel is. The cases are in `open_cases.py`.
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fixture, root, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { python } from "../python.ts";

test("the module answers as the command does, and cleans up after itself", async () => {
  const [site, cwd] = [scratch(), scratch()];
  cpSync(join(root, "apps/python/episodekit"), join(site, "episodekit"), { recursive: true });
  symlinkSync(process.execPath, join(site, "episodekit/node"));
  symlinkSync(join(root, "apps/cli"), join(site, "episodekit/command"));
  cpSync(fixture("sample-run"), cwd, { recursive: true });
  const env = { PYTHONPATH: site, HOME: scratch() };
  await expect(python("python-module/open_cases.py", [], { cwd, env })).resolves.toBe("");
});
