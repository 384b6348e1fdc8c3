import type { Run } from "@episodekit/sink";
import { FolderLock } from "@episodekit/utils/lock";
import { BatchBuilder } from "../delivery/batch-builder.ts";
import type { Warn } from "../warning.ts";
import { DiskSpool } from "./disk-spool.ts";
import { makeFolder, openInPlace } from "./files.ts";
import { Journal } from "./journal.ts";
import { Layout } from "./layout.ts";
import { Ledger } from "./ledger.ts";
import { createProgress, readProgress } from "./progress-file.ts";
import { Segments } from "./segments.ts";
import { SetAsideFolder } from "./set-aside.ts";

export interface DiskSpoolOptions {
  readonly dir: string;
  /** Describes the run, given what the folder says of it. */
  readonly run: (stored: Run | undefined) => Run;
  /** Those that new records are queued for. The folder keeps what any others have left. */
  readonly sinks: readonly { readonly id: string; readonly name: string; readonly otherKeyIds?: readonly string[] }[];
  readonly segmentBytes: number;
  /** Discards what the folder holds. */
  readonly fresh?: boolean;
  readonly warn: Warn;
}

/** Locks a folder, and opens its spool as the last process left it, however that one ended. */
export async function openDiskSpool(options: DiskSpoolOptions): Promise<DiskSpool> {
  const layout = new Layout(options.dir);
  const firstMade = await makeFolder(layout.dir);
  const lock = new FolderLock(layout.dir);
  await lock.acquire();
  const undo = [() => lock.release()];
  const release = async () => {
    for (const step of undo.splice(0).reverse()) await step().catch(() => {});
  };
  try {
    const run = options.run(options.fresh ? undefined : await layout.readRun());
    if (options.fresh) await layout.discard();
    await layout.writeRun(run);
    for (const { id, name } of options.sinks) {
      if (!(await readProgress(layout.sink(id)))) await createProgress(layout.sink(id), name);
    }

    const file = await openInPlace(layout.journal);
    undo.push(() => file.close());
    const journal = new Journal(file, await file.stat());
    undo.push(() => journal.close());
    const ledger = await recover(layout, journal, options.warn);
    const segments = await Segments.open(layout.segments, options.segmentBytes);
    undo.push(() => segments.close());
    // What a killed process wrote may be only in the system's cache, and logging it again will write nothing.
    await (journal.length > 0 ? journal.sync() : layout.sync(firstMade));

    const sinks = options.sinks.map(({ id }) => id);
    const spool = new DiskSpool({ run, sinks, layout, journal, ledger, segments, lock, release, warn: options.warn });
    // A new key may have replaced an old one, whose backlog would then wait for ever.
    for (const { id, otherKeyIds = [] } of options.sinks) {
      for (const other of otherKeyIds) await spool.shareBacklog(other, id);
    }
    for (const sink of sinks) await verify(spool, sink);
    await spool.trim();
    return spool;
  } catch (error) {
    await release();
    throw error;
  }
}

async function recover(layout: Layout, journal: Journal, warn: Warn): Promise<Ledger> {
  const ledger = await Ledger.open(layout);
  const { length, damaged } = await ledger.replay(journal);
  // A torn last line is what a kill leaves. Its `log` never resolved, so it is no loss.
  await journal.cut(length);
  const reached = [...ledger.sinks.values()].map(({ committed: { progress } }) => progress);
  const furthest = Math.max(0, ...reached.map(({ cursor, open }) => open.at(-1)?.through ?? cursor));
  if (furthest > length) await journal.extend(furthest);
  if (damaged > 0 || furthest > length) {
    const message = `${layout.journal} is damaged. The episodes named there are forgotten: they are sent only if logged again, and then even to a sink that has them.`;
    warn({ code: "damaged", message });
  }

  for (const [sink, sinkLedger] of ledger.sinks) {
    const folder = new SetAsideFolder(layout.sink(sink));
    for (const position of await folder.positions()) {
      if (!sinkLedger.isSetAside(position)) await folder.remove(position);
    }
  }
  return ledger;
}

/** Finds damage before anything is logged, so that logging the same episodes again fills the holes. */
async function verify(spool: DiskSpool, sink: string): Promise<void> {
  for (let after = spool.forSink(sink).cursor; ; ) {
    const batch = new BatchBuilder(after, {});
    await batch.fill(spool, sink);
    if (batch.records.length === 0) return;
    const episodes = batch.records.filter((record) => record.type === "episode");
    // A fault here is met again by delivery, which reports it and retries.
    await spool.lines(sink, episodes).catch(() => {});
    after = batch.through;
  }
}
