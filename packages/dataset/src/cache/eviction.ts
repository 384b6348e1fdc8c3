import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const DEFAULT_MAX_MIB = 8192;
const MAX_IDLE_MS = 30 * 24 * 3600_000;
/** After a sweep, the next waits this many times as long as it took: the viewer reads a live run again and again. */
const PAUSE_FACTOR = 20;

export function maxIndexBytes(): number {
  const mib = Number.parseFloat(process.env.EPISODEKIT_INDEX_MAX_MIB ?? "");
  return (mib >= 0 ? mib : DEFAULT_MAX_MIB) * 2 ** 20;
}

let nextSweep = 0;
let grown: string | undefined;

/** Notes that an index has been written in this folder. */
export function noteGrowth(root: string): void {
  grown = root;
}

/** Removes the indexes that have gone unused the longest until the rest fit the cap, and any unused for a month. */
export function evict(): void {
  const [root, started] = [grown, performance.now()];
  if (root === undefined || started < nextSweep) return;
  grown = undefined;
  const folders = readdirSync(root).flatMap((name) => measure(join(root, name)));
  let total = 0;
  for (const { path, size, usedMs } of folders.sort((a, b) => b.usedMs - a.usedMs)) {
    total += size;
    if (total > maxIndexBytes() || Date.now() - usedMs > MAX_IDLE_MS) rmSync(path, { recursive: true, force: true });
  }
  nextSweep = started + (performance.now() - started) * PAUSE_FACTOR;
}

function measure(path: string): { path: string; size: number; usedMs: number }[] {
  try {
    const size = readdirSync(path).reduce((sum, name) => sum + statSync(join(path, name)).size, 0);
    return [{ path, size, usedMs: statSync(path).mtimeMs }];
  } catch {
    // Another process is changing it.
    return [];
  }
}
