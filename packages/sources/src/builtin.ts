import type { Source } from "@episodekit/reader";
import * as recognize from "./recognize.ts";

/** Makes a tool's source from the options of `--source NAME,key=value`. */
type SourceFactory = (options?: Readonly<Record<string, string>>) => Source;

/** In the order in which they are asked. Each tool's code loads when a path turns out to be its own. */
export const BUILTINS: Readonly<Record<string, readonly [Source["recognizes"], () => Promise<SourceFactory>]>> = {
  inspect: [recognize.inspect, async () => (await import("./inspect/index.ts")).inspect],
  harbor: [recognize.harbor, async () => (await import("./harbor/index.ts")).harbor],
  atif: [recognize.atif, async () => (await import("./harbor/index.ts")).atif],
  "nemo-gym": [recognize.nemoGym, async () => (await import("./nemo-gym.ts")).nemoGym],
  trl: [recognize.trl, async () => (await import("./trl.ts")).trl],
  verl: [recognize.verl, async () => (await import("./verl.ts")).verl],
  chat: [recognize.chat, async () => (await import("./chat.ts")).chat],
};

/** Every built-in source with its default options, for the reader's option `sources`. */
export const builtinSources: readonly Source[] = Object.entries(BUILTINS).map(([name, [recognizes, load]]) => {
  const loaded = async () => (await load())();
  return {
    name,
    apiVersion: 1,
    version: "{}",
    recognizes,
    describe: async (log) => (await (await loaded()).describe?.(log)) ?? {},
    files: async (log) => (await (await loaded()).files?.(log)) ?? [log.name],
    async *read(file, run) {
      yield* (await loaded()).read(file, run);
    },
  };
});

/** A source, or a `NAME[,key=value...]` in which the name is a built-in's, a module's path or a package. */
export type SourceEntry = Source | string;

/** These sources, and after them the built-in ones. Rejects, with a message for the user, if one cannot be loaded. */
export async function loadSources(entries: readonly SourceEntry[] = [], { cwd = "." } = {}): Promise<Source[]> {
  const sources: Source[] = [];
  for (const entry of entries) {
    sources.push(typeof entry === "string" ? await (await import("./load.ts")).loadSource(entry, cwd) : entry);
  }
  return [...new Set([...sources, ...builtinSources])];
}
