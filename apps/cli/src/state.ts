import { homedir } from "node:os";
import { join } from "node:path";

/** Holds a folder for each run that has been pushed, unless `--state` names another. */
export function userStateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = XDG_STATE_HOME || (process.platform === "win32" && LOCALAPPDATA) || join(homedir(), ".local", "state");
  return join(base, "episodekit");
}
