import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { expectWorkingCommand, project, snapshot } from "./project.ts";

test("the command works when installed from a git URL", async () => {
  await expectWorkingCommand(await project([`git+${pathToFileURL(await snapshot())}`]));
});
