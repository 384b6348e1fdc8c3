import type { Command } from "commander";
import { registerCompare } from "./compare/command.ts";
import { registerDemo } from "./demo/command.ts";
import { registerDiagnose } from "./diagnose/command.ts";
import { registerExport } from "./export/command.ts";
import { registerFinish } from "./finish/command.ts";
import { registerList } from "./list/command.ts";
import { registerMigrate } from "./migrate/command.ts";
import { registerPull } from "./pull/command.ts";
import { registerPush } from "./push/command.ts";
import { registerPython } from "./python/command.ts";
import { registerRank } from "./rank/command.ts";
import { registerRelay } from "./relay/command.ts";
import { registerRemove } from "./remove/command.ts";
import { registerRun } from "./run/command.ts";
import { registerShow } from "./show/command.ts";
import { registerStats } from "./stats/command.ts";
import { registerStatus } from "./status/command.ts";
import { registerTasks } from "./tasks/command.ts";
import { registerTestSink } from "./test-sink/command.ts";
import { registerValidate } from "./validate/command.ts";
import { registerView } from "./view/command.ts";
import { registerWatch } from "./watch/command.ts";

/**
 * Every command, under its heading in the help. Each folder's `command.ts` declares its flags and imports its
 * `run.ts` only when chosen, so that starting costs nothing for the commands that were not.
 */
export const commandGroups: Readonly<Record<string, readonly ((program: Command) => void)[]>> = {
  "Deliver a run:": [registerWatch, registerPush, registerStatus, registerPull, registerTestSink],
  "Understand a run:": [
    registerStats,
    registerDiagnose,
    registerView,
    registerList,
    registerShow,
    registerCompare,
    registerRank,
    registerTasks,
  ],
  "Check and convert:": [registerValidate, registerMigrate, registerExport, registerPython],
  "Make a run:": [registerDemo, registerRun],
  "Collect from a cluster:": [registerRelay, registerFinish, registerRemove],
};
