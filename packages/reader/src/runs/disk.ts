// Finding runs is many small calls to the file system. Each costs several times more as a promise, so these are
// synchronous, and a long search gives the event loop its turns with `takeTurns`.
import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { errorCode } from "@episodekit/utils";
import type { Chunks } from "../bytes/chunks.ts";

const TURN_MS = 5;

/** Undefined if nothing can be reached at the path. Links are followed. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Lists each folder once, for the several questions that are asked of one run at one time. */
export class Listings {
  readonly #entries = new Map<string, Dirent[]>();

  /** Nothing if there is no such folder. It throws for one that may not be read, which could hide episodes. */
  entries(folder: string): Dirent[] {
    try {
      const entries = this.#entries.get(folder) ?? readdirSync(folder, { withFileTypes: true });
      this.#entries.set(folder, entries);
      return entries;
    } catch (error) {
      if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
      throw error;
    }
  }

  /** The names in a folder, or in one below it that a run may well lack. Nothing if it cannot be read. */
  names(folder: string, ...below: string[]): string[] {
    try {
      const names = this.entries(folder).map(({ name }) => name);
      const [next, ...rest] = below;
      return next === undefined ? names : names.includes(next) ? this.names(join(folder, next), ...rest) : [];
    } catch {
      return [];
    }
  }
}

export async function* smallFileChunks(path: string): Chunks {
  yield readFileSync(path);
}

/** Returns a function to await between the steps of a long piece of work. It lets timers and signals through. */
export function takeTurns(): () => Promise<void> {
  let turnEnds = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() < turnEnds) return;
    await setImmediate();
    turnEnds = performance.now() + TURN_MS;
  };
}
