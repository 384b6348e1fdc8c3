import { stat } from "node:fs/promises";
import type { ListedFile } from "../runs/layout.ts";

/** Text that differs once this file has been written to or replaced. */
export const stampOfFile = ({ name, inode, size, modifiedMs }: ListedFile) => `${name} ${inode} ${size} ${modifiedMs}`;

/** Text that differs once one of these files or folders has been written to, made or removed. */
export async function stampOf(paths: readonly string[]): Promise<string> {
  const all = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  return all.map((stats) => stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`).join();
}
