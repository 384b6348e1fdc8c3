import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { commandGroups } from "./commands/index.ts";
import { EXIT, isStartError } from "./exit.ts";

const program = new Command("episodekit")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride()
  .addHelpText(
    "after",
    `
A PATH is a file, a run folder, a tree of runs, or - for standard input.

Exit status:
  0    all done
  1    finished, but a line was rejected or an episode is undelivered
  2    could not start
  130  interrupted`,
  );
for (const [heading, commands] of Object.entries(commandGroups)) {
  program.commandsGroup(heading);
  for (const register of commands) register(program);
}

// A reader that has seen enough, such as `head`, is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
// Notes that nobody reads any more, as after `2>&1 | head` or a hang-up, are no reason to stop the work.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.cannotStart;
  } else {
    const { warn } = await import("./output.ts");
    warn(`episodekit: ${error instanceof Error ? error.message : error}`);
    if (process.env.EPISODEKIT_DEBUG) console.error(error);
    process.exitCode = isStartError(error) ? EXIT.cannotStart : EXIT.incomplete;
  }
}
