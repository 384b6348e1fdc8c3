import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { errorCode } from "@episodekit/utils";

const NEEDS_HELP = /^ERR_(UNKNOWN_FILE_EXTENSION|MODULE_NOT_FOUND|UNSUPPORTED_(TYPESCRIPT|NODE_MODULES))/;

/**
 * The default export of a user's module. Node is asked first. It needs help with TypeScript before version 22.18,
 * and with an import of our own packages from a folder in which they are not installed.
 */
export async function importDefault(path: string): Promise<unknown> {
  if (!existsSync(path)) throw new Error(`there is no file ${path}`);
  try {
    return (await import(pathToFileURL(path).href)).default;
  } catch (error) {
    if (!NEEDS_HELP.test(errorCode(error) ?? "")) throw error;
  }
  const { createJiti } = await import("jiti");
  const virtualModules = {
    "@episodekit/aggregates": await import("@episodekit/aggregates"),
    "@episodekit/orchestrator": await import("../index.ts"),
  };
  return createJiti(path, { fsCache: false, virtualModules }).import(path, { default: true });
}
