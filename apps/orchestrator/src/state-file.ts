import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode, errorMessage, isRecord } from "@episodekit/utils";
import * as z from "zod";

const VERSION = 1;

/** Replaces a small JSON file in one step, so that a kill leaves the old content or the new. */
export async function writeState(path: string, state: object): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, `${JSON.stringify({ version: VERSION, ...state }, null, 2)}\n`, { flush: true });
  await rename(draft, path);
}

/** What `writeState` wrote, or undefined if there is no such file. */
export async function readState<State>(path: string, schema: z.ZodType<State>): Promise<State | undefined> {
  try {
    const state: unknown = JSON.parse(await readFile(path, "utf8"));
    const version = isRecord(state) ? state.version : undefined;
    if (version !== VERSION) throw new Error(`it has version ${version}, and this episodekit reads ${VERSION}`);
    return schema.parse(state);
  } catch (cause) {
    if (errorCode(cause) === "ENOENT") return undefined;
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : errorMessage(cause);
    throw new Error(`Cannot read ${path}: ${reason}`, { cause });
  }
}
