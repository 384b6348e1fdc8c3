import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { METRICS_FILES } from "../read-metrics.ts";
import type { ListedFile } from "../runs/layout.ts";
import { stampOf } from "./stamp.ts";

const POLL_MS = 200;
const QUIET_POLL_MS = 500;
const QUIET_AFTER_MS = 10_000;
/** Listing a run takes up to a third of a millisecond for each file. These keep it to a small share of a core. */
const BUSY_MS_PER_FILE = 2;
const IDLE_MS_PER_FILE = 60;
const MAX_BUSY_MS = 5000;
const RECENT_FILES = 4;

/**
 * Says when to list a run again. It polls, which also works on the network disks of a cluster. A large run is listed
 * seldom, and in between only its most recent files and their folders are looked at.
 */
export class Schedule {
  readonly #root: string;
  #changedAt = performance.now();
  #stamp: string | undefined;
  #prompted = false;

  constructor(root: string) {
    this.#root = root;
  }

  /** Waits after a look that listed these files, and found that they had `changed` or not. */
  async wait(files: readonly ListedFile[], changed: boolean, signal: AbortSignal): Promise<void> {
    const now = performance.now();
    if (changed) this.#changedAt = now;
    const pollMs = now - this.#changedAt > QUIET_AFTER_MS ? QUIET_POLL_MS : POLL_MS;
    const pause = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});
    // A new folder prompts a look before its file is there, so another look follows.
    const dueAt = changed || this.#prompted ? now : now + files.length * IDLE_MS_PER_FILE;
    this.#prompted = false;
    await pause(Math.max(pollMs, Math.min(MAX_BUSY_MS, files.length * BUSY_MS_PER_FILE)));
    if (performance.now() >= dueAt) return;

    const paths = this.#recentPaths(files);
    while (!signal.aborted && performance.now() < dueAt) {
      const stamp = stampOf(paths);
      this.#prompted = stamp !== this.#stamp;
      this.#stamp = stamp;
      if (this.#prompted) return;
      await pause(QUIET_POLL_MS);
    }
  }

  #recentPaths(files: readonly ListedFile[]): string[] {
    const paths = new Set([this.#root, ...METRICS_FILES.map((name) => join(this.#root, name))]);
    for (const file of files.toSorted((a, b) => b.modifiedMs - a.modifiedMs).slice(0, RECENT_FILES)) {
      for (let path = file.path; path.length > this.#root.length; path = dirname(path)) paths.add(path);
    }
    return [...paths];
  }
}
