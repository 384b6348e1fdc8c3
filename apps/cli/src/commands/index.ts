import type { Command } from "commander";
import { registerExport } from "./export/command.ts";

/**
 * Every command, in the order of the help. Each folder's `command.ts` declares its flags and imports its
 * `run.ts` only when chosen, so that starting costs nothing for the commands that were not.
 */
export const commands: readonly ((program: Command) => void)[] = [registerExport];
