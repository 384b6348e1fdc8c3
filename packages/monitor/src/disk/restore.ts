import type { Run } from "@episodekit/sink";
import type { LimitFunction } from "p-limit";
import type { Warn } from "../warning.ts";
import { isMissing, makeFolder } from "./files.ts";
import type { Journal } from "./journal.ts";
import type { Layout } from "./layout.ts";
import type { Ledger } from "./ledger.ts";
import { writeProgress } from "./progress-file.ts";
import type { Segments } from "./segments.ts";

/** What a process holds of a spool's folder. */
export interface OpenFolder {
  readonly run: Run;
  readonly layout: Layout;
  readonly journal: Journal;
  readonly ledger: Ledger;
  readonly segments: Segments;
  readonly relock: () => Promise<void>;
  readonly warn: Warn;
}

type CommitMutex = (sink: string) => LimitFunction;

const ATTEMPTS = 5;

/** Makes a deleted folder again, from memory and the files that are still open. Nothing may append meanwhile. */
export async function restoreFolder(folder: OpenFolder, commitMutex: CommitMutex): Promise<void> {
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
  const message = `${layout.dir} was deleted while in use, and has been made again. What was set aside is gone. Any pending episode that is gone will be named.`;
  warn({ code: "spool", message });
}

async function rewrite(folder: OpenFolder, commitMutex: CommitMutex): Promise<void> {
  const { run, layout, journal, ledger, segments, relock } = folder;
  const found = await journal.findAt(layout.journal);
  if (found === "other") throw new Error(`${layout.dir} was deleted, and now holds another spool`);
  await relock();
  await layout.writeRun(run);
  for (const [sink, sinkLedger] of ledger.sinks) {
    await makeFolder(layout.sink(sink));
    await commitMutex(sink)(() => writeProgress(layout.sink(sink), sinkLedger.committed));
  }
  await segments.restore();
  if (found === "missing") await journal.restore(layout.journal);
}
