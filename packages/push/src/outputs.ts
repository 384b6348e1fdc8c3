import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { LoadedSink, SinkEntry } from "@episodekit/monitor";
import { isRecord } from "@episodekit/utils";
import { PushConfigError } from "./errors.ts";

/** Refuses a file sink that would write into an input, where the next reading would find its copies as well. */
export function checkOutputs(sinks: readonly LoadedSink[], inputs: readonly string[]): void {
  for (const { sink, options } of sinks) {
    const dir: unknown = sink.name === "file" && Object(options).dir;
    if (typeof dir !== "string") continue;
    const input = inputs.find((path) => join(realPath(dir), sep).startsWith(join(realPath(path), sep)));
    if (input)
      throw new PushConfigError(`The file sink's dir, ${dir}, is part of the input ${input}. Choose one outside it.`);
  }
}

/** Of a path that need not exist yet. */
function realPath(given: string): string {
  const path = resolve(given);
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** The file sink leaves this in a folder that holds a run of its writing. */
const FILE_SINK_MARKER = ".episodekit-sink";

/**
 * The entries for one of several runs: a file sink gives it a folder of its own, and keeps its id and state. With
 * `onlyIfTaken`, it does so only if an earlier run is in its `dir`.
 */
export function withSubfolders(
  entries: readonly SinkEntry[],
  loaded: readonly LoadedSink[],
  { onlyIfTaken = false } = {},
): SinkEntry[] {
  return entries.map((entry, index) => {
    const { sink, options, id, batching } = loaded[index] as LoadedSink;
    if (sink.name !== "file" || !isRecord(options) || options.subfolder !== false) return entry;
    if (onlyIfTaken && !existsSync(join(String(options.dir), FILE_SINK_MARKER))) return entry;
    return { sink, options: { ...options, subfolder: true }, id, batching };
  });
}
