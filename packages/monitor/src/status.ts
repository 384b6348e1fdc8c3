import { open } from "node:fs/promises";
import { join } from "node:path";
import { type Episode, stringifyEpisode } from "@episodekit/schema";
import type { Run, RunSummary } from "@episodekit/sink";
import { ifPresent, namesIn } from "./disk/files.ts";
import { Journal } from "./disk/journal.ts";
import { Layout } from "./disk/layout.ts";
import { Ledger } from "./disk/ledger.ts";
import { type SetAside, SetAsideFolder } from "./disk/set-aside.ts";
import { prepare } from "./intake/prepare.ts";
import { type SinkStatus, statusOf } from "./report.ts";

export interface Status {
  readonly dir: string;
  readonly run: Run;
  readonly summary: RunSummary;
  /** Every sink that the folder has ever delivered to. */
  readonly sinks: readonly SinkStatus[];
  readonly set_aside: readonly (SetAside & { readonly sink: string })[];
}

/** Whether the folder itself holds a spool. */
export const isSpool = (dir: string): Promise<boolean> => new Layout(dir).exists();

/** The folder itself if it holds a spool, else those of its subfolders that do. */
export async function findSpools(dir: string): Promise<string[]> {
  if (await isSpool(dir)) return [dir];
  const found: string[] = [];
  for (const name of await namesIn(dir)) if (await isSpool(join(dir, name))) found.push(join(dir, name));
  return found;
}

/** A spool's accounts, or undefined if the folder has none. It changes nothing, and works while a monitor runs. */
export async function readStatus(dir: string): Promise<Status | undefined> {
  const layout = new Layout(dir);
  const run = await layout.readRun();
  if (!run) return undefined;
  const ledger = await readLedger(layout);

  const setAside: Status["set_aside"][number][] = [];
  for (const [sink, sinkLedger] of ledger.sinks) {
    const folder = new SetAsideFolder(layout.sink(sink));
    for (const position of await folder.positions()) {
      const kept = sinkLedger.isSetAside(position) && (await folder.describe(position));
      if (kept) setAside.push({ sink, ...kept });
    }
  }
  const sinks = [...ledger.sinks].map(([id, sinkLedger]) => statusOf(id, sinkLedger));
  return { dir: layout.dir, run, summary: ledger.tally.summary(), sinks, set_aside: setAside };
}

/** The episodes that a spool has accepted. */
interface LoggedEpisodes {
  readonly count: number;
  /** How an episode stands to the one that the spool knows by its id. */
  compare(episode: Episode): "new" | "same" | "different";
}

/** Undefined if the folder has accepted none. It changes nothing, and works while a monitor runs. */
export async function readLoggedEpisodes(dir: string): Promise<LoggedEpisodes | undefined> {
  const layout = new Layout(dir);
  const ledger = (await layout.readRun()) && (await readLedger(layout));
  if (!ledger || ledger.episodes === 0) return undefined;
  const compare = (episode: Episode) =>
    ledger.knows(episode.id)
      ? ledger.compare(
          prepare(Buffer.from(`${stringifyEpisode(episode)}\n`), { redactor: undefined, occurrences: new Map() }),
        )
      : "new";
  return { count: ledger.episodes, compare };
}

async function readLedger(layout: Layout): Promise<Ledger> {
  const ledger = await Ledger.open(layout);
  // Measured after the sinks' progress was read, so that no cursor is ahead of it.
  const file = await ifPresent(open(layout.journal));
  try {
    if (file) await ledger.replay(new Journal(file, await file.stat()));
  } finally {
    await file?.close();
  }
  return ledger;
}
