import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { usableCores } from "./cores.ts";

test.each([
  ["50000 100000\n", 1],
  ["max 100000\n", availableParallelism()],
  [undefined, availableParallelism()],
])("a container's quota of %j leaves %i cores", (quota, cores) => {
  const folder = mkdtempSync(join(tmpdir(), "quota-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (quota) writeFileSync(join(folder, "cpu.max"), quota);
  expect(usableCores(join(folder, "cpu.max"))).toBe(cores);
});
