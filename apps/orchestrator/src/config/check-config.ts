import { join, resolve } from "node:path";
import { type LoadOptions, loadSinks, SinkConfigError, type SinkEntry } from "@episodekit/monitor";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { ConfigError, type ConfigProblem } from "../errors.ts";
import { type ResolvedConfig, runConfig } from "./schema.ts";

/** Fills in the defaults. Throws one `ConfigError` for the problems of the config and of its sinks. */
export async function checkConfig(given: unknown, options: LoadOptions): Promise<ResolvedConfig> {
  const parsed = runConfig.safeParse(given, { error: ({ input }) => (input === undefined ? "missing" : undefined) });
  const { name, dir, sinks: listed = ["file"] } = isRecord(given) ? given : {};
  const folder = resolve(typeof dir === "string" ? dir : join("episodekit-out", safeName(`${name}`)));
  const sinks = Array.isArray(listed) ? listed.map((entry) => inFolder(entry, folder)) : [];

  const problems = [...(parsed.error?.issues ?? []).flatMap(toProblems), ...(await sinkProblems(sinks, options))];
  if (!parsed.success || problems.length > 0) throw new ConfigError(problems);
  return { ...parsed.data, dir: folder, sinks };
}

/** A name as one step of a path. */
export const safeName = (name: string) => name.replace(/^\.|[^\p{L}\p{N}._+-]/gu, "_");

/** A `file` sink that names no folder writes to the run's. */
function inFolder(entry: SinkEntry, dir: string): SinkEntry {
  return entry === "file" ? { sink: "file", id: "file", options: { dir } } : entry;
}

function toProblems(issue: z.core.$ZodIssue): ConfigProblem[] {
  const at = (path: PropertyKey[], message: string) => ({ path: z.core.toDotPath(path), message });
  if (issue.code === "unrecognized_keys") return issue.keys.map((key) => at([...issue.path, key], "unknown setting"));
  return [at(issue.path, issue.message.replace(/^Invalid input: /, ""))];
}

async function sinkProblems(sinks: readonly SinkEntry[], options: LoadOptions): Promise<readonly ConfigProblem[]> {
  try {
    await loadSinks(sinks, options);
    return [];
  } catch (error) {
    if (error instanceof SinkConfigError) return error.problems;
    throw error;
  }
}
