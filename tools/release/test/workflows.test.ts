import { condaProgram, root } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { run } from "./project.ts";

test("the GitHub workflows pass actionlint", async () => {
  expect(await run(root, await condaProgram("actionlint=1.7.12", "actionlint"))).toBe("");
});
