import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, resolve as resolvePath } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { errorMessage } from "@episodekit/utils";
import { resolve as resolveImport } from "import-meta-resolve";

/**
 * Sinks by name. Each is imported only when it is asked for, and is a sink or a module that exports one. The entry `*`
 * is given the path of a file that is not JavaScript.
 */
export type BuiltinSinks = Readonly<Record<string, (name: string) => Promise<unknown>>>;

const OURS = ["console", "file", "mlflow", "otlp", "platform", "s3"];

/** Imports what a name stands for: a built-in, a path, or a package of the project at `cwd`. */
export async function importSink(name: string, cwd: string, all: BuiltinSinks): Promise<unknown> {
  const { "*": loadProgram, ...builtins } = all;
  const builtin = Object.hasOwn(builtins, name) ? builtins[name] : undefined;
  try {
    if (builtin) return await builtin(name);
  } catch (error) {
    // A built-in that is an optional peer may be installed in the user's project instead.
    if (!isNotFound(error) || !String(error).includes(`'@episodekit/sink-${name}'`)) throw error;
  }

  const url = isPath(name, cwd) ? locateFile(name, cwd) : locatePackage(name, cwd, Object.keys(builtins));
  if (loadProgram && !/\.[cm]?[jt]s$/.test(url)) return loadProgram(fileURLToPath(url));
  try {
    return await import(url);
  } catch (cause) {
    const reason = errorMessage(cause);
    throw new Error(`${fileURLToPath(url)} failed to load: ${reason}`, { cause });
  }
}

const isNotFound = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code === "ERR_MODULE_NOT_FOUND";

function isPath(name: string, cwd: string): boolean {
  if (/^(\.\.?([\\/]|$)|file:)/.test(name) || isAbsolute(name) || name.endsWith(".py")) return true;
  return /\.[cm]?[jt]s$/.test(name) && existsSync(join(cwd, name));
}

function locateFile(name: string, cwd: string): string {
  const path = name.startsWith("file:") ? fileURLToPath(name) : resolvePath(cwd, name);
  if (!existsSync(path)) throw new Error(`there is no file ${path}. A relative path starts at ${cwd}`);
  if (!statSync(path).isDirectory()) return pathToFileURL(path).href;

  const manifestPath = join(path, "package.json");
  if (!existsSync(manifestPath)) throw new Error(`${path} has no package.json. Name the sink's file instead`);
  const manifest: { name?: string; exports?: unknown; main?: string } = JSON.parse(readFileSync(manifestPath, "utf8"));
  return manifest.name && manifest.exports
    ? resolveImport(manifest.name, pathToFileURL(manifestPath).href)
    : pathToFileURL(join(path, manifest.main ?? "index.js")).href;
}

function locatePackage(name: string, cwd: string, builtins: readonly string[]): string {
  // `console` is a module of Node's, and `file` and `platform` are strangers' packages.
  const specifier = OURS.includes(name) ? `@episodekit/sink-${name}` : name;
  // The user's project comes first: under pnpm this package cannot see it.
  for (const parent of [pathToFileURL(join(cwd, "package.json")).href, import.meta.url]) {
    try {
      const url = resolveImport(specifier, parent);
      if (url.startsWith("file:")) return url;
    } catch (error) {
      if (!isNotFound(error)) throw error;
    }
  }
  // No install line is offered: a mistyped name may be a stranger's package, and ours are in no registry.
  const remedies =
    specifier === name
      ? [
          "A sink that is a package must be installed there. For a file, start the path with ./",
          ...(builtins.length > 0 ? [`The built-in sinks are ${builtins.join(", ")}`] : []),
        ]
      : [`In a clone of episodekit, this makes it: npm run package -- sink-${name} --out DIR`];
  throw new Error([`no package ${specifier} is installed in ${cwd}`, ...remedies].join("\n"));
}
