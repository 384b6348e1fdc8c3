// Explains a file that no source has taken. Nothing here decides what is an episode, or which source reads what.
import { isRecord } from "@episodekit/utils";

const notRead = (what: string): string => `${what}, which episodekit does not read`;

const NEEDS_SOURCE =
  "another tool's log. A source reads one from its own file or folder and not from a pipe, and a program needs the " +
  "option `sources`, from @episodekit/sources";

/** Each kind of record, with the sets of keys that give it away. */
const RECORDS: readonly [what: string, ...keys: string[][]][] = [
  [notRead("a sample of lm-evaluation-harness"), ["doc_id", "resps"]],
  [notRead("the results of lm-evaluation-harness"), ["results", "n-shot"]],
  [
    NEEDS_SOURCE,
    ["eval", "status"],
    ["trial_name"],
    ["agent", "steps"],
    ["responses_create_params", "response"],
    ["step", "completion"],
    ["input", "output"],
  ],
];

/** What a record that is no episode is, if another tool wrote it. */
export function otherToolOfRecord(record: unknown): string | undefined {
  if (!isRecord(record)) return undefined;
  return RECORDS.find(([, ...sets]) => sets.some((keys) => keys.every((key) => key in record)))?.[0];
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these match a file's first bytes, read as Latin-1
const BINARY_FILES: readonly [what: string, start: RegExp][] = [
  // A zip archive's first entry has its name at byte 30.
  [NEEDS_SOURCE, /^PK\x03\x04.{26}_journal\//s],
  [notRead("a PyTorch pickle"), /^PK\x03\x04.{26}[^/]*\/data\.pkl/s],
  [notRead("a Python pickle"), /^\x80[\x02-\x05]/],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/** What a file is, if its first bytes show that another tool wrote it. */
export function otherToolOfBytes(start: string): string | undefined {
  return BINARY_FILES.find(([, pattern]) => pattern.test(start))?.[0];
}

export const isOtherTool = (what: string): boolean => RECORDS.some(([name]) => name === what);
