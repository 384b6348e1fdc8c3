// Recognises the files of other tools, so that they can be refused by name. Nothing here decides what is an episode.
import { isRecord } from "@episodekit/utils";

/** Each kind of record, with the sets of keys that give it away. */
const RECORDS: readonly [what: string, ...keys: string[][]][] = [
  ["an Inspect AI log", ["eval", "plan"], ["eval", "status", "version"]],
  ["a sample of an Inspect AI log", ["epoch", "input", "target"]],
  ["a file of a Harbor job", ["trial_name"], ["jobs_dir"], ["n_total_trials"], ["harbor", "trials"]],
  ["an ATIF trajectory, as Harbor writes", ["schema_version", "agent", "steps"]],
  ["a NeMo Gym rollout", ["responses_create_params"], ["_ng_task_index"]],
  ["a sample of lm-evaluation-harness", ["doc_id", "resps"]],
  ["the results of lm-evaluation-harness", ["results", "n-shot"]],
  ["a row of TRL's completions", ["step", "prompt", "completion"]],
  ["a row of a verl dump", ["input", "output", "score", "step"], ["input", "output", "gts"]],
];

/** What a record that is no episode is, if another tool wrote it. */
export function otherToolOfRecord(record: unknown): string | undefined {
  if (!isRecord(record)) return undefined;
  return RECORDS.find(([, ...sets]) => sets.some((keys) => keys.every((key) => key in record)))?.[0];
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these match a file's first bytes, read as Latin-1
const BINARY_FILES: readonly [what: string, start: RegExp][] = [
  // A zip archive's first entry has its name at byte 30.
  ["an Inspect AI log", /^PK\x03\x04.{26}(_journal\/|header\.json|samples\/|summaries\.json)/s],
  ["a PyTorch pickle", /^PK\x03\x04.{26}[^/]*\/data\.pkl/s],
  ["a Python pickle", /^\x80[\x02-\x05]/],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/** What a file is, if its first bytes show that another tool wrote it. */
export function otherToolOfBytes(start: string): string | undefined {
  return BINARY_FILES.find(([, pattern]) => pattern.test(start))?.[0];
}

/** What a Parquet file that holds no training rows is, if its name shows that. */
export function otherToolOfParquet(path: string): string | undefined {
  return /completions_\d+\.parquet$/.test(path) ? "a table of TRL's completions" : undefined;
}

export const isOtherTool = (what: string): boolean => RECORDS.some(([name]) => name === what);

export const notRead = (what: string): string => `${what}, which episodekit does not read`;
