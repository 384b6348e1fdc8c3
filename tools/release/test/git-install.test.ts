import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { emptyProject, expectWorkingCommand, sharedBuilds, shell, snapshot } from "./project.ts";

test("the command works when installed from a git URL", async () => {
  const dir = emptyProject();
  await shell(dir, `npm install git+${pathToFileURL(await snapshot())}`, await sharedBuilds());
  await expectWorkingCommand(dir);
});
