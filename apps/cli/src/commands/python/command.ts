import type { Command } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { rulesOption } from "../../options.ts";

/** The hidden commands through which the wheel's Python module works. They ship with it, and promise nothing. */
export function registerPython(program: Command): void {
  program
    .command("call", { hidden: true })
    .description("run the command that a line of JSON on standard input describes")
    .action(async () => (await import("./call.ts")).call(program));

  const episodes = program
    .command("episodes", { hidden: true })
    .description("print the episodes as JSON Lines")
    .argument("<path...>")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(episodes)).action(async (paths, flags) =>
    (await import("./streams.ts")).streamEpisodes(paths, flags),
  );

  const table = program
    .command("table", { hidden: true })
    .description("print a table as an Arrow IPC stream")
    .argument("<name>")
    .argument("<path...>")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(table)).action(async (name, paths, flags) =>
    (await import("./streams.ts")).streamTable(name, paths, flags),
  );
}
