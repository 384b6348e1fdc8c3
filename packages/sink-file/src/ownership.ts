import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { SinkError } from "@episodekit/sink";
import { CONFIGS } from "./configs.ts";
import { METRICS, ROLLOUTS, TRACES } from "./layout.ts";
import type { State } from "./state.ts";

const MARKER = ".episodekit-sink";

/** What any release of verifiers or prime-rl keeps its records in, and describes them with. */
const RECORDS = [TRACES, "results.jsonl", ROLLOUTS, "monitors/file", "run_default"];
const DESCRIPTIONS = [...CONFIGS.eval, ...CONFIGS.train, "metadata.json", "config.toml"];

const firstOf = (folder: string, names: readonly string[]) => names.find((name) => existsSync(join(folder, name)));

const resultsIn = (folder: string) =>
  firstOf(folder, [...RECORDS, "episodes.jsonl", METRICS, ...CONFIGS.eval, ...CONFIGS.train, MARKER]);

/** The run that a path leads into, through links too. A lone `traces.jsonl` does not make its folder a run. */
function enclosingRun(path: string): string | undefined {
  const real = existsSync(path) ? realpathSync(path) : path;
  if (firstOf(real, RECORDS) && firstOf(real, DESCRIPTIONS)) return real;
  return dirname(real) === real ? undefined : enclosingRun(dirname(real));
}

/** A folder in `parent` that is named after a run and not yet there. */
export function freeSubfolder(parent: string, runName: string): string {
  const name = runName.replaceAll("/", "--").replace(/^\.|[^\p{L}\p{N}._+-]/gu, "_");
  const base = join(parent, [...name].slice(0, 60).join("") || "run");
  for (let n = 1; ; n++) {
    const folder = n === 1 ? base : `${base}-${n}`;
    if (!existsSync(folder)) return folder;
  }
}

/** Takes a folder for a new run. The state is saved first, so that a kill cannot leave a folder that nobody owns. */
export async function takeFolder(folder: string, save: (state: State) => Promise<void>): Promise<State> {
  const found = resultsIn(folder);
  if (found) {
    const remedy = existsSync(join(folder, MARKER))
      ? "The file sink wrote them: delete the folder, or choose"
      : "Choose";
    const message = `${folder} already holds results (${found}), and was left as it is. ${remedy} another dir`;
    throw new SinkError("fatal", message);
  }
  const around = enclosingRun(folder);
  // A later run of a watched job goes into a subfolder of the first one's copy.
  if (around && !existsSync(join(around, MARKER)))
    throw new SinkError("fatal", `${folder} is inside the run ${around}. Choose a dir outside it`);

  const state: State = { version: 1, folder, token: randomUUID(), last: null };
  await save(state);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, MARKER), state.token, { flag: "wx", flush: true });
  return state;
}

/** Whether the folder is still the one that this state took. It writes the marker again if a kill cut that short. */
export async function stillOwns({ folder, token, last }: State): Promise<boolean> {
  const marker = join(folder, MARKER);
  if (!existsSync(marker)) return false;
  const owner = await readFile(marker, "utf8");
  if (owner !== "" || last) return owner === token;
  await writeFile(marker, token, { flush: true });
  return true;
}
