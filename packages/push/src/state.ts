import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { type LoadedSink, readStatus } from "@episodekit/monitor";
import { isSpool, readLoggedEpisodes, withFormerIds } from "@episodekit/monitor/unstable";
import { readRun, type SavedRun } from "@episodekit/reader";
import type { Episode } from "@episodekit/schema";
import { beforeWork, PushConfigError } from "./errors.ts";
import type { PushOptions } from "./types.ts";
import { warner } from "./warnings.ts";

const SOURCE = "episodekit-source.json";
/** How many episodes with known ids are compared, to tell an edited run from another that uses the same ids. */
const EPISODES_TO_COMPARE = 64;

const digestOf = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** The user's folder for what has been pushed: `$XDG_STATE_HOME/episodekit`, by default under `~/.local/state`. */
export function defaultStateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = XDG_STATE_HOME || (process.platform === "win32" && LOCALAPPDATA) || join(homedir(), ".local", "state");
  return join(base, "episodekit");
}

/** A monitor's own folder holds one run, and pushing into it fills in what its sinks dropped. */
export async function checkStateFits(state: string, runs: number): Promise<void> {
  if (runs <= 1 || !(await isSpool(state))) return;
  throw new PushConfigError(`${state} holds the state of one run, and there are several. Choose another --state.`);
}

/** For each sink, whether the spool in a folder has ever delivered to it, or holds a backlog for its former key. */
export async function knownSinks(dir: string, sinks: readonly LoadedSink[]): Promise<boolean[]> {
  const stored = (await readStatus(dir))?.sinks ?? [];
  return (await withFormerIds(dir, sinks)).map((sink) =>
    stored.some(({ id, pending }) => id === sink.id || (pending > 0 && sink.otherKeyIds?.includes(id))),
  );
}

/**
 * The folder of a run's spool. It is named after the run's path, and a stream's after its first episode. Each later,
 * different run at the same path gets a folder of its own, so that two runs are never merged.
 */
export async function spoolFolder(saved: SavedRun, first: Episode | undefined, options: PushOptions): Promise<string> {
  const { state = defaultStateFolder(), fresh } = options;
  if (await isSpool(state)) {
    if (fresh || saved.path === "-" || (await holdsRun(state, saved, options))) return state;
    throw new PushConfigError(
      `${state} holds the state of a different run from ${saved.label}. Choose another --state, or add --fresh to discard it.`,
    );
  }
  const { folder, latest } = foldersOf(state, saved.path === "-" ? `-${first?.id}` : saved.path);
  if (fresh) return folder(latest);
  for (let number = latest; number > 0; number--) {
    if (await holdsRun(folder(number), saved, options, first)) return folder(number);
  }
  const message = `${saved.label} holds a different run from the one that was pushed from there before, so it goes to a new remote run. The earlier one is left as it is: see episodekit status --state ${folder(latest)}`;
  warner(options)({ code: "new_run", message });
  return folder(latest + 1);
}

function foldersOf(state: string, identity: string) {
  const base = join(state, digestOf(identity));
  const folder = (number: number) => (number === 1 ? base : `${base}-${number}`);
  let latest = 1;
  while (existsSync(folder(latest + 1))) latest++;
  return { folder, latest };
}

/** Files the closed spool of a run that has been renamed under the run's new path, where the next reading looks. */
export async function moveSpool(dir: string | undefined, path: string, options: PushOptions): Promise<void> {
  const { state = defaultStateFolder() } = options;
  if (dir === undefined || dir === state || !existsSync(dir)) return;
  const { folder, latest } = foldersOf(state, path);
  await rename(dir, existsSync(folder(latest)) ? folder(latest + 1) : folder(latest));
}

/**
 * A resume keeps some of a run's episodes as they were, however it rewrites the rest, and an evaluation keeps its model.
 * Where most of the ids that the spool knows now name other episodes, the run is another. A stream can be read only
 * once, so it is judged by its `first` episode.
 */
async function holdsRun(dir: string, saved: SavedRun, options: PushOptions, first?: Episode): Promise<boolean> {
  const logged = await beforeWork(() => readLoggedEpisodes(dir));
  if (!logged) return true;
  if (saved.path === "-") return !first || logged.compare(first) !== "different";
  const noted = await readFile(join(dir, SOURCE), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  if (saved.kind === "eval" && saved.model && noted?.model && noted.model !== digestOf(saved.model)) return false;
  const counts = { new: 0, same: 0, different: 0 };
  for await (const item of readRun(saved, { parquet: options.parquet, asArrived: true })) {
    if (item.type === "episode") counts[logged.compare(item.episode)]++;
    if (counts.same + counts.different >= Math.min(EPISODES_TO_COMPARE, logged.count)) break;
  }
  return counts.same > 0 ? counts.same >= counts.different : counts.new + counts.different === 0;
}

/** Keeps a digest of the model that the records name. The spool's own may be an override, or redacted. */
export async function noteModel(dir: string, { model }: SavedRun): Promise<void> {
  const text = `${JSON.stringify({ version: 1, model: model && digestOf(model) })}\n`;
  await writeFile(join(dir, SOURCE), text, { mode: 0o600 }).catch(() => {});
}
