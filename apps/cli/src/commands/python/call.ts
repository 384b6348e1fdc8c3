import { once } from "node:events";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Command } from "commander";
import { EXIT, StartError } from "../../exit.ts";
import { type Keywords, toFlags } from "./keywords.ts";

/** What `_command.py` sends. */
interface Call {
  readonly command: string;
  readonly operands: readonly string[];
  readonly keywords: Keywords;
  readonly progress: boolean;
}

/** The status of a command that ran to its end with status 1, which a crash would give too. */
const FINISHED_INCOMPLETE = 3;

/** Runs a command for the Python module. Standard input stays open, and its end means that Python has died. */
export async function call(program: Command): Promise<void> {
  const input = createInterface({ input: process.stdin });
  const [line] = await once(input, "line");
  input.on("close", () => process.kill(process.pid, "SIGTERM"));
  (process.stdin as Socket).unref();

  const { command: name, operands, keywords, progress }: Call = JSON.parse(line);
  const command = program.commands.find((each) => each.name() === name);
  if (!command) throw new StartError(`There is no command ${name}.`);
  // The module takes the progress bar from standard error, and draws it in the terminal or the notebook.
  process.stderr.isTTY = progress;
  await command
    .showHelpAfterError(false)
    .parseAsync([...toFlags(command, keywords), "--", ...operands], { from: "user" });
  if (process.exitCode === EXIT.incomplete) process.exitCode = FINISHED_INCOMPLETE;
}
