import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { LoadedSink } from "@episodekit/monitor";
import type { Sink } from "@episodekit/sink";
import { StartError } from "./exit.ts";

export interface BuiltinOptions {
  /** Keeps stdout for data: the console sink writes to stderr. */
  readonly json?: boolean;
  /** Several runs go to the same sinks: the file sink gives each its own folder. */
  readonly severalRuns?: boolean;
}

/** The sinks that the command knows by name, for `loadSinks`. Each is imported only when it is used. */
export function builtinSinks({ json = false, severalRuns = false }: BuiltinOptions = {}) {
  return {
    async console() {
      const { consoleSink } = await import("@episodekit/sink-console");
      return json ? forcing(consoleSink, { stream: "stderr" }) : consoleSink;
    },
    async file() {
      const { fileSink } = await import("@episodekit/sink-file");
      return severalRuns ? forcing(fileSink, { subfolder: true }) : fileSink;
    },
    platform: () => import("@episodekit/sink-platform"),
    // An optional peer. Where it is absent, the loader tries the user's project, then gives the install line.
    s3() {
      // The SDK is pinned to a release that supports Node 20, so its warning about later ones is only noise.
      process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
      return import("@episodekit/sink-s3");
    },
  };
}

/** Sets options after they are read, so that the sink keeps its id, and with it its state. */
function forcing<Options>(sink: Sink<Options>, forced: Partial<Options>): Sink<Options> {
  return { ...sink, open: (context) => sink.open({ ...context, options: { ...context.options, ...forced } }) };
}

/** Refuses a file sink that would write into an input, where the next reading would find its copies as well. */
export function checkOutputs(sinks: readonly LoadedSink[], inputs: readonly string[]): void {
  for (const { sink, options } of sinks) {
    const dir: unknown = sink.name === "file" && Object(options).dir;
    if (typeof dir !== "string") continue;
    const input = inputs
      .filter(isFolder)
      .find((path) => join(realPath(dir), sep).startsWith(join(realPath(path), sep)));
    if (input)
      throw new StartError(`The file sink's dir, ${dir}, is part of the input ${input}. Choose one outside it.`);
  }
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** Of a path that need not exist yet. */
function realPath(given: string): string {
  const path = resolve(given);
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
