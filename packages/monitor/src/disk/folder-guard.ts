import { type Run, SinkError } from "@episodekit/sink";
import { errorCode } from "@episodekit/utils";
import type { FolderLock } from "@episodekit/utils/lock";
import type { LimitFunction } from "p-limit";
import type { Warn } from "../warning.ts";
import { isMissing, makeFolder } from "./files.ts";
import type { Journal } from "./journal.ts";
import type { Layout } from "./layout.ts";
import type { Ledger } from "./ledger.ts";
import { readProgress, writeProgress } from "./progress-file.ts";
import type { Segments } from "./segments.ts";

/** What a process holds of a spool's folder. */
export interface OpenFolder {
  readonly run: Run;
  readonly layout: Layout;
  readonly journal: Journal;
  readonly ledger: Ledger;
  readonly segments: Segments;
  readonly lock: FolderLock;
  readonly warn: Warn;
}

type CommitMutex = (sink: string) => LimitFunction;

const ATTEMPTS = 5;

/** Another process has taken the folder, so what this one knows of it is out of date, and it may write nothing. */
class FolderLostError extends SinkError {
  constructor(dir: string) {
    super("fatal", `another process has taken over ${dir}, so this one has stopped using it`);
  }
}

/** Keeps a process's hold on its folder: restores what was deleted, or finds that another process has taken over. */
export class FolderGuard {
  readonly #folder: OpenFolder;
  readonly #commitMutex: CommitMutex;
  #lost: FolderLostError | undefined;

  constructor(folder: OpenFolder, commitMutex: CommitMutex) {
    this.#folder = folder;
    this.#commitMutex = commitMutex;
  }

  /** Whether this process still holds the lock, and its journal is still in the folder. */
  async isIntact(): Promise<boolean> {
    const { layout, journal, lock } = this.#folder;
    const [isHeld, found] = await Promise.all([lock.isHeld(), journal.findAt(layout.journal)]);
    return isHeld && found === "same";
  }

  throwIfLost(): void {
    if (this.#lost) throw this.#lost;
  }

  async restoreIfNeeded(): Promise<void> {
    if (!(await this.isIntact())) await this.restore();
  }

  /**
   * Takes the lock again, and writes what is missing of the folder from memory and the files that are still open.
   * Nothing may append meanwhile.
   */
  async restore(): Promise<void> {
    this.throwIfLost();
    try {
      await restoreFolder(this.#folder, this.#commitMutex);
    } catch (error) {
      if (error instanceof FolderLostError) this.#lost = error;
      throw error;
    }
  }
}

async function restoreFolder(folder: OpenFolder, commitMutex: CommitMutex): Promise<void> {
  // An `rm -r` that is still at work may remove a folder that has just been made.
  for (let attempt = 1; ; attempt++) {
    try {
      await rewrite(folder, commitMutex);
      break;
    } catch (error) {
      if (!isMissing(error) || attempt === ATTEMPTS) throw error;
    }
  }
  const { layout, warn } = folder;
  const message = `${layout.dir} was deleted while in use, wholly or in part, and has been made again. What was set aside may be gone. Any pending episode that is gone will be named.`;
  warn({ code: "spool", message });
}

async function rewrite(folder: OpenFolder, commitMutex: CommitMutex): Promise<void> {
  const { run, layout, journal, ledger, segments, lock } = folder;
  const found = await journal.findAt(layout.journal);
  if (found === "other") throw new Error(`${layout.dir} was deleted, and now holds another spool`);
  await lock.acquire().catch((error) => {
    throw errorCode(error) === "ERR_SPOOL_LOCKED" ? new FolderLostError(layout.dir) : error;
  });
  if (await hasMovedOn(folder, commitMutex)) {
    await lock.release();
    throw new FolderLostError(layout.dir);
  }
  await layout.writeRun(run);
  for (const [sink, sinkLedger] of ledger.sinks) {
    await makeFolder(layout.sink(sink));
    await commitMutex(sink)(() => writeProgress(layout.sink(sink), sinkLedger.committed));
  }
  await segments.restore();
  if (found === "missing") await journal.restore(layout.journal);
  await layout.sync(layout.dir);
}

/** Whether another process has logged or delivered anything while this one was without the lock. */
async function hasMovedOn({ layout, journal, ledger }: OpenFolder, commitMutex: CommitMutex): Promise<boolean> {
  for (const [sink, sinkLedger] of ledger.sinks) {
    const isAhead = async () => {
      const stored = await readProgress(layout.sink(sink)).catch(() => undefined);
      return stored !== undefined && stored.revision > sinkLedger.committed.revision;
    };
    if (await commitMutex(sink)(isAhead)) return true;
  }
  return journal.hasGrown();
}
