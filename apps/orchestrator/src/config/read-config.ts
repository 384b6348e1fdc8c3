import { readFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { errorCode, errorMessage, isRecord } from "@episodekit/utils";
import { parse as parseToml } from "smol-toml";
import { ConfigError } from "../errors.ts";

/** The content of a TOML or JSON file, not yet checked. A run that has no `name` takes the file's. */
export async function readConfig(path: string): Promise<Readonly<Record<string, unknown>>> {
  try {
    const text = (await readFile(path, "utf8")).replace(/^\uFEFF/, "");
    const isJson = extname(path) === ".json" || text.trimStart().startsWith("{");
    const config: unknown = isJson ? JSON.parse(text) : parseToml(text);
    if (!isRecord(config)) throw new Error("expected an object");
    return { name: basename(path, extname(path)), ...config };
  } catch (error) {
    const known = { ENOENT: "no such file", EISDIR: "expected a TOML or JSON file, not a folder" }[
      errorCode(error) ?? ""
    ];
    throw new ConfigError([{ path: "", message: known ?? errorMessage(error).trim() }]);
  }
}
