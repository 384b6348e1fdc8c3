import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { join } from "node:path";
import { findSpools } from "@episodekit/monitor";
import type { EpisodeItem, SavedRun } from "@episodekit/reader";

/**
 * The user's folder for what has been pushed: `$XDG_STATE_HOME/episodekit`, by default under `~/.local/state`.
 * @since 1.1.0
 */
export function defaultStateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = XDG_STATE_HOME || (process.platform === "win32" && LOCALAPPDATA) || join(homedir(), ".local", "state");
  return join(base, "episodekit");
}

/** Whether this is a monitor's own folder, which holds one run. Pushing into it fills in what its sinks dropped. */
export async function isSpool(state: string): Promise<boolean> {
  return (await findSpools(state).catch((): string[] => []))[0] === state;
}

/** The folder of a run's spool. A stream has no path, and is known by its first episode. */
export async function spoolFolder(state: string, saved: SavedRun, first?: EpisodeItem): Promise<string> {
  if (await isSpool(state)) return state;
  const identity = saved.path === "-" ? `-${first?.episode.id}` : saved.path;
  return join(state, createHash("sha256").update(identity).digest("hex").slice(0, 16));
}
