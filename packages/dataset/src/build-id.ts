import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";

/** The packages whose code decides what the index holds, besides this one. */
const DEPENDENCIES = ["@episodekit/schema", "@episodekit/aggregates", "@episodekit/reader"];

let id: string | undefined;

/** Stands for the code that is running. A version would not do, since a build from source keeps the last release's. */
export function buildId(): string {
  id ??= [process.versions.v8, ...describeCode(fileURLToPath(import.meta.url))].join();
  return id;
}

let sourcesId: string | undefined;

/** The same for the code of the built-in sources, which only their runs depend on. `buildId` covers it in the bundle. */
export function sourcesBuildId(): string {
  const file = fileURLToPath(import.meta.url);
  if (sourcesId === undefined && !isBundled(file)) {
    const sources = createRequire(file).resolve("@episodekit/sources");
    const entries = [sources, createRequire(sources).resolve("@episodekit/recorder")];
    sourcesId = entries.map((entry) => checksumOfFolder(dirname(entry))).join();
  }
  return sourcesId ?? "";
}

const isBundled = (file: string) => !/^build-id\.[jt]s$/.test(basename(file));

function describeCode(file: string): (string | number)[] {
  // In the command's bundle this is one of many chunks, each of which has a hash of its content in its name.
  if (isBundled(file)) return readdirSync(dirname(file)).sort();
  const { resolve } = createRequire(file);
  return [file, ...DEPENDENCIES.map((name) => resolve(name))].map((entry) => checksumOfFolder(dirname(entry)));
}

function checksumOfFolder(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /(?<!\.d)\.[jt]s$/.test(name),
  );
  return names.sort().reduce((crc, name) => crc32(readFileSync(join(folder, name)), crc), 0);
}
