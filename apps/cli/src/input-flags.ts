import type { DatasetOptions, Filter } from "@episodekit/dataset";
import { type Command, InvalidArgumentError } from "commander";
import { collect } from "./options.ts";

/** The values of the flags that `addInputFlags` and `addFilterFlags` declare. */
export interface InputFlags extends Filter, Omit<DatasetOptions, "onProblem"> {
  readonly rejects?: string;
  readonly source?: readonly string[];
}

/** Adds the flags of a command that asks a dataset. */
export function addInputFlags(command: Command): Command {
  return addScanFlags(addRejectsFlag(command));
}

/** The input flags of a command that reads whole episodes, on one thread and with no index. */
export function addRejectsFlag(command: Command): Command {
  return addSourceFlag(command).option("--rejects <file>", "keep the lines that could not be read in this file");
}

export function addSourceFlag(command: Command): Command {
  const description = "read another tool's log with ./mine.mjs, or give a built-in source options: NAME[,key=value...]";
  return command.option("--source <spec>", description, collect);
}

/** Adds the flags for how a dataset is read. No result depends on them. */
export function addScanFlags(command: Command): Command {
  return command
    .option("--threads <n>", "read with at most this many threads (default: one for each core)", parseThreads)
    .option("--no-index", "neither use nor write the index in ~/.cache/episodekit");
}

function parseThreads(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 1.");
}
