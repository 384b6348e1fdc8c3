import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { findSpools } from "@episodekit/monitor";
import { readEpisodeIds } from "@episodekit/monitor/unstable";
import type { SavedRun } from "@episodekit/reader";
import { episodeIds } from "@episodekit/reader/internal";
import { beforeWork, PushConfigError } from "./errors.ts";
import type { PushOptions } from "./types.ts";
import { warner } from "./warnings.ts";

const SOURCE = "episodekit-source.json";

const digestOf = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** The user's folder for what has been pushed: `$XDG_STATE_HOME/episodekit`, by default under `~/.local/state`. */
export function defaultStateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = XDG_STATE_HOME || (process.platform === "win32" && LOCALAPPDATA) || join(homedir(), ".local", "state");
  return join(base, "episodekit");
}

/** Whether this is a monitor's own folder, which holds one run. Pushing into it fills in what its sinks dropped. */
export async function isSpool(state: string): Promise<boolean> {
  return (await findSpools(state).catch((): string[] => []))[0] === state;
}

/**
 * The folder of a run's spool. It is named after the run's path, and a stream's after its first episode. Each later,
 * different run at the same path gets a folder of its own, so that two runs are never merged.
 */
export async function spoolFolder(saved: SavedRun, firstId: string | undefined, options: PushOptions): Promise<string> {
  const { state = defaultStateFolder(), fresh } = options;
  if (await isSpool(state)) {
    if (fresh || saved.path === "-" || (await holdsRun(state, saved, options))) return state;
    throw new PushConfigError(
      `${state} holds the state of a different run from ${saved.label}. Choose another --state, or add --fresh to discard it.`,
    );
  }
  const identity = saved.path === "-" ? `-${firstId}` : saved.path;
  const base = join(state, digestOf(identity));
  const folder = (number: number) => (number === 1 ? base : `${base}-${number}`);
  let latest = 1;
  while (existsSync(folder(latest + 1))) latest++;
  if (fresh || saved.path === "-") return folder(latest);
  for (let number = latest; number > 0; number--) {
    if (await holdsRun(folder(number), saved, options)) return folder(number);
  }
  const message = `${saved.label} holds a different run from the one that was pushed from there before, so it goes to a new remote run. The earlier one is left as it is: see episodekit status --state ${folder(latest)}`;
  warner(options)({ code: "new_run", message });
  return folder(latest + 1);
}

/** A resume keeps some of a run's episodes, however it rewrites the rest, and an evaluation keeps its model. */
async function holdsRun(dir: string, saved: SavedRun, options: PushOptions): Promise<boolean> {
  const sent = await beforeWork(() => readEpisodeIds(dir));
  if (!sent) return true;
  const noted = await readFile(join(dir, SOURCE), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  if (saved.kind === "eval" && saved.model && noted?.model && noted.model !== digestOf(saved.model)) return false;
  let empty = true;
  for await (const id of episodeIds(saved, options)) {
    if (sent.has(id)) return true;
    empty = false;
  }
  return empty;
}

/** Keeps a digest of the model that the records name. The spool's own may be an override, or redacted. */
export async function noteModel(dir: string, { model }: SavedRun): Promise<void> {
  const text = `${JSON.stringify({ version: 1, model: model && digestOf(model) })}\n`;
  await writeFile(join(dir, SOURCE), text, { mode: 0o600 }).catch(() => {});
}
