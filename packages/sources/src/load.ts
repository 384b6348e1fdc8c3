import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Source } from "@episodekit/reader";
import { errorCode, errorMessage, isRecord, parsePluginSpec } from "@episodekit/utils";
import { resolve as resolveImport } from "import-meta-resolve";
import { BUILTINS } from "./builtin.ts";

export async function loadSource(spec: string, cwd: string): Promise<Source> {
  const { name, options } = parsePluginSpec(spec, "a source starts with its name, as in chat,reward=score");
  try {
    const builtin = Object.hasOwn(BUILTINS, name) ? BUILTINS[name] : undefined;
    if (builtin) return (await builtin[1]())(options);

    const path = locate(name, resolve(cwd));
    const exported = checked((await import(pathToFileURL(path).href)).default);
    if (!exported.configure && Object.keys(options).length > 0) throw new Error("it takes no options");
    const source = exported.configure ? checked(exported.configure(options)) : exported;
    return { ...source, version: JSON.stringify([source.version, digestOfModule(path), options]) };
  } catch (cause) {
    throw new Error(`The source ${name} cannot be used: ${errorMessage(cause)}`, { cause });
  }
}

function locate(name: string, cwd: string): string {
  const path = resolve(cwd, name);
  if (isFile(path) && /\.[cm]?[jt]s$/.test(path)) return path;
  if (name.startsWith(".") || isAbsolute(name)) {
    throw new Error(existsSync(path) ? "a source is a JavaScript module" : `there is no file ${path}`);
  }
  try {
    return fileURLToPath(resolveImport(name, pathToFileURL(join(cwd, "package.json")).href));
  } catch (error) {
    if (errorCode(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    const builtins = Object.keys(BUILTINS).join(", ");
    throw new Error(
      `no such package is installed in ${cwd}. A file's path starts with ./ and the built-in sources are ${builtins}`,
    );
  }
}

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

function checked(value: unknown): Source {
  if (!isRecord(value))
    throw new Error("its default export must be an object with name, apiVersion, recognizes and read");
  if (value.apiVersion !== 1) throw new Error(`its apiVersion is ${value.apiVersion}, and this release takes 1`);
  if (typeof value.name !== "string" || value.name === "") throw new Error("it has no name");
  const missing = ["recognizes", "read"].find((method) => typeof value[method] !== "function");
  if (missing) throw new Error(`it has no function ${missing}`);
  return value as unknown as Source;
}

/** Covers the files that a module names by a relative path too, so that an edit to any of them renews the index. */
function digestOfModule(entry: string): string {
  const hash = createHash("sha256");
  const paths = new Set([entry]);
  for (const path of paths) {
    const text = readFileSync(path, "latin1");
    hash.update(text, "latin1");
    for (const [, relative = ""] of text.matchAll(/["'](\.\.?\/[^"'\n]+\.(?:[cm]?[jt]s|json))["']/g)) {
      const other = resolve(dirname(path), relative);
      if (isFile(other)) paths.add(other);
    }
  }
  return hash.digest("hex");
}
