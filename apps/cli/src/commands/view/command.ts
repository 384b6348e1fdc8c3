import { type Command, InvalidArgumentError } from "commander";
import { rulesOption } from "../../options.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a port from 0 to 65535.");
}

export function registerView(program: Command): void {
  program
    .command("view")
    .description("serve a local web page of curves, errors, transcripts and comparisons")
    .argument("<path...>", "the runs, which may still be growing")
    .option("--port <number>", "the port on 127.0.0.1, or 0 for any (default: 7878 if it is free)", parsePort)
    .addOption(rulesOption())
    .addHelpText(
      "after",
      `
It prints the page's address and runs until Ctrl-C.

Examples:
  episodekit view outputs/my-training
  episodekit view outputs/baseline outputs/new-prompt`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
