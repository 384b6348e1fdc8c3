import { type Command, InvalidArgumentError, Option } from "commander";
import { labelsOption } from "../../filters.ts";
import { addScanFlags, addSourceFlag } from "../../input-flags.ts";
import { rulesOption } from "../../options.ts";
import { addSecretFlags } from "../../redaction-flags.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a port from 0 to 65535.");
}

function parseMegabytes(text: string): number {
  if (Number(text) > 0 && Number(text) <= 400) return Number(text);
  throw new InvalidArgumentError("Expected a number above 0, up to 400.");
}

export function registerView(program: Command): void {
  const command = program
    .command("view")
    .description("serve a local web page of findings, curves, transcripts and comparisons, or save one")
    .argument("<path...>", "the runs, which may still be growing, or a folder of runs")
    .option("--port <number>", "the port on 127.0.0.1, or 0 for any (default: 7878 if it is free)", parsePort)
    .option("--tokenizer <file>", "the model's tokenizer.json, to show tokens as text")
    .addOption(labelsOption().conflicts("out"))
    .addOption(rulesOption());
  addScanFlags(addSourceFlag(command))
    .addOption(
      new Option("--out <file>", "write one redacted HTML file, and serve nothing").conflicts(["port", "tokenizer"]),
    )
    .option(
      "--max-mb <number>",
      "past this size the file keeps a sample of the transcripts (default: 20)",
      parseMegabytes,
    );
  addSecretFlags(command)
    .addHelpText(
      "after",
      `
It prints the page's address and runs until Ctrl-C.

Examples:
  episodekit view outputs/my-training
  episodekit view outputs/baseline outputs/new-prompt
  episodekit view outputs/my-training --out report.html`,
    )
    .action(async (paths, flags) =>
      flags.out === undefined
        ? (await import("./run.ts")).run(paths, flags)
        : (await import("./report.ts")).run(paths, flags),
    );
}
