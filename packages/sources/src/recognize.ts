// Which paths are each tool's. Every command loads this file, so it imports no code.
import type { LogPath } from "@episodekit/reader";

/** A search opens only files that are named like a log. A file that the user gives may have any name. */
const LOG_NAME = /\.(eval|jsonl?|ndjson|gz|zst|parquet)$/i;

const mayBeLog = (file: LogPath) => !file.names && (file.named || LOG_NAME.test(file.name));

/** Whether a file that is none of ours starts with a record that has one of these sets of keys. */
async function startsWith(file: LogPath, ...sets: readonly string[][]): Promise<boolean> {
  if (!mayBeLog(file) || (await file.holdsEpisodes())) return false;
  const record = Object(await file.first());
  return sets.some((keys) => keys.every((key) => key in record));
}

async function someOf(folder: LogPath, pattern: RegExp, test: (inner: LogPath) => Promise<boolean>) {
  for (const name of folder.names?.filter((inner) => pattern.test(inner)).slice(0, 4) ?? []) {
    if (await test(folder.at(name))) return true;
  }
  return false;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a zip archive's first entry has its name at byte 30
const INSPECT_ARCHIVE = /^PK\x03\x04.{26}(_journal\/|header\.json|samples\/|summaries\.json|reductions\.json)/s;
const INSPECT_JSON = /^\s*\{\s*("\w+":\s*[\w"]+,\s*)*"eval":\s*\{[\s\S]*"(created|run_id|task_id)":/;

export async function inspect(file: LogPath): Promise<boolean> {
  const head = mayBeLog(file) ? await file.head() : "";
  if (INSPECT_ARCHIVE.test(head) || INSPECT_JSON.test(head)) return true;
  // Another program may have saved the log again with its keys in another order.
  return file.named && startsWith(file, ["eval", "status", "samples"]);
}

const TRIAL_RESULT = ["trial_name", "task_name"];

export const isHarborTrial = (folder: LogPath) =>
  someOf(folder, /^(result|config)\.json$/, (file) => startsWith(file, TRIAL_RESULT, ["trial_name", "task"]));

export const isHarborJobResult = (file: LogPath) => startsWith(file, ["n_total_trials"]);

export async function harbor(path: LogPath): Promise<boolean> {
  if (!path.names) return (await startsWith(path, TRIAL_RESULT)) || isHarborJobResult(path);
  return (
    (await someOf(path, /^result\.json$/, isHarborJobResult)) ||
    (await isHarborTrial(path)) ||
    someOf(path, /__\w+$/, isHarborTrial)
  );
}

export const isTrajectory = async (file: LogPath) =>
  mayBeLog(file) &&
  (/^\s*\{\s*"schema_version":\s*"ATIF-/.test(await file.head()) ||
    startsWith(file, ["schema_version", "agent", "steps"]));

export const atif = (path: LogPath) => (path.names ? someOf(path, /\.json$/, isTrajectory) : isTrajectory(path));

export const nemoGym = (file: LogPath) =>
  startsWith(file, ["responses_create_params", "response"], ["_ng_failure_class"]);

export const TRL_FILE = /^completions_\d+\.parquet$/;

export async function trl(path: LogPath): Promise<boolean> {
  if (path.names) return path.names.some((name) => TRL_FILE.test(name));
  if (!mayBeLog(path) || !(await path.head()).startsWith("PAR1")) {
    return startsWith(path, ["step", "prompt", "completion"]);
  }
  if (await path.holdsEpisodes()) return false;
  const { parquetColumns } = await import("@episodekit/parquet");
  const columns = await parquetColumns(path.path).catch((): string[] => []);
  return TRL_FILE.test(path.name) || ["step", "prompt", "completion"].every((name) => columns.includes(name));
}

export const VERL_FILE = /^\d+\.jsonl(\.gz|\.zst)?$/;

const isVerlDump = (file: LogPath) => startsWith(file, ["input", "output", "score", "step"]);

export const verl = (path: LogPath) => (path.names ? someOf(path, VERL_FILE, isVerlDump) : isVerlDump(path));

export const isChat = (file: LogPath) => startsWith(file, ["messages"]);

/** A search passes over such files, because they tend to be training data. */
export const chat = async (file: LogPath) => file.named && isChat(file);
