import { statsOf } from "../runs/disk.ts";
import type { ListedFile } from "../runs/layout.ts";

/** Text that differs once this file has been written to or replaced. */
export const stampOfFile = ({ name, inode, size, modifiedMs }: ListedFile) => `${name} ${inode} ${size} ${modifiedMs}`;

/** Text that differs once one of these files or folders has been written to, made or removed. */
export function stampOf(paths: readonly string[]): string {
  return paths
    .map(statsOf)
    .map((stats) => stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`)
    .join();
}
