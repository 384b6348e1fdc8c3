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
import { registerRelay } from "./relay/command.ts";
import { registerRemove } from "./remove/command.ts";
import { registerRun } from "./run/command.ts";
import { registerShow } from "./show/command.ts";
import { registerStats } from "./stats/command.ts";
import { registerStatus } from "./status/command.ts";
import { registerTasks } from "./tasks/command.ts";
import { registerValidate } from "./validate/command.ts";
import { registerView } from "./view/command.ts";
import { registerWatch } from "./watch/command.ts";

/**
 * Every command, in the order of the help. Each folder's `command.ts` declares its flags and imports its
 * `run.ts` only when chosen, so that starting costs nothing for the commands that were not.
 */
export const commands: readonly ((program: Command) => void)[] = [
  registerStats,
  registerList,
  registerShow,
  registerCompare,
  registerDiagnose,
  registerTasks,
  registerView,
  registerValidate,
  registerMigrate,
  registerExport,
  registerPush,
  registerPull,
  registerWatch,
  registerStatus,
  registerRun,
  registerDemo,
  registerRelay,
  registerFinish,
  registerRemove,
];
