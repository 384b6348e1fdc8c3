import { dirname } from "node:path";
import type { SavedRun } from "@episodekit/reader";
import { format } from "@episodekit/utils";
import type { Snapshot } from "../tables/snapshot.ts";
import { type Expected, expectedEpisodes, type TaskGaps, taskGaps } from "./run-metadata.ts";

const { count, plural } = format;

/** A tree of a thousand partial runs gets a few sentences, not a thousand. */
const MAX_NAMED = 3;
const MAX_RANGES = 10;

interface PartialRun extends Expected, Partial<TaskGaps> {
  readonly run: string;
  readonly episodes: number;
}

/** What does not count unless it is asked for. */
interface LeftOut {
  /** How many episodes are copies of an earlier one. */
  readonly duplicates: number;
  /** How many of the others a resume abandoned. */
  readonly superseded: number;
  /** How many of the labelled ids no episode has. */
  readonly unmatched_labels: number;
}

/** What is amiss with the input as a whole, whatever the filters keep. */
export interface InputChecks extends LeftOut {
  /** How many episodes have the id of a different one. Both are counted. */
  readonly shared_ids: number;
  /** The runs that hold fewer episodes than their config asked for, or than their page of samples says there are. */
  readonly partial_runs: readonly PartialRun[];
  /** The files with rows without ids that an earlier file has too. Both copies are counted. */
  readonly repeated_files: readonly { readonly file: string; readonly repeats: string; readonly episodes: number }[];
  /** How many numbers were written as `NaN` or `Infinity`, and so became null. */
  readonly non_finite_numbers: number;
}

/** Without `repeats`, files are not compared with each other. Without `labels`, there are runs yet to be read. */
export async function inputChecks(snapshot: Snapshot, { repeats = true, labels = true } = {}): Promise<InputChecks> {
  return {
    duplicates: snapshot.duplicates,
    superseded: snapshot.superseded,
    unmatched_labels: labels ? snapshot.unmatchedLabels : 0,
    shared_ids: snapshot.sharedIds,
    partial_runs: partialRuns(snapshot.runs, snapshot.episodesByRun, snapshot),
    // Equal rows of one run are separate attempts.
    repeated_files: repeats && snapshot.runs.length > 1 ? await repeatedFiles(snapshot) : [],
    non_finite_numbers: snapshot.nonFinite,
  };
}

async function repeatedFiles(snapshot: Snapshot): Promise<InputChecks["repeated_files"]> {
  const firstRows = new Map<string, number>();
  const repeated = new Map<string, { file: string; repeats: string; episodes: number }>();
  for (const [row, fingerprint] of await snapshot.fingerprints()) {
    const firstRow = firstRows.get(fingerprint);
    if (firstRow === undefined) {
      firstRows.set(fingerprint, row);
      continue;
    }
    const [file, first] = [snapshot.origin(row).file, snapshot.origin(firstRow).file];
    if (first === file) continue;
    const copy = repeated.get(`${file}\n${first}`) ?? { file, repeats: first, episodes: 0 };
    repeated.set(`${file}\n${first}`, copy);
    copy.episodes++;
  }
  return [...repeated.values()];
}

function partialRuns(
  runs: readonly SavedRun[],
  episodesByRun: ReadonlyMap<SavedRun, number>,
  snapshot?: Snapshot,
): PartialRun[] {
  const wholes = new Map<string, { first: SavedRun; episodes: number }>();
  for (const run of runs) {
    // Each saved page is a run of its own, and the pages of one evaluation count together.
    const key = run.page ? `${run.page.of ?? dirname(run.path)} ${run.page.total}` : run.path;
    const { first = run, episodes = 0 } = wholes.get(key) ?? {};
    wholes.set(key, { first, episodes: episodes + (episodesByRun.get(run) ?? 0) });
  }
  return [...wholes.values()].flatMap(({ first, episodes }) => {
    const whole = expectedEpisodes(first, episodes);
    if (!whole || episodes >= whole.expected) return [];
    const tasks = snapshot?.rowsByRun.get(first)?.map((row) => snapshot.tables.task(row));
    return { run: first.label, episodes, ...whole, ...(tasks && taskGaps(first, tasks)) };
  });
}

function describePartial({ run, episodes, expected, bound, missing_tasks, incomplete_tasks }: PartialRun): string {
  const here = `${count(episodes)} of ${bound === "at least" ? "at least " : ""}${plural(expected, "rollout")} are here`;
  const unless = bound === "at most" ? ", unless its taskset has fewer tasks than were asked for" : "";
  const missing = missing_tasks?.length ? ` Tasks with no rollout: ${describeIndexes(missing_tasks)}.` : "";
  const incomplete = incomplete_tasks?.length ? ` Tasks with too few: ${describeIndexes(incomplete_tasks)}.` : "";
  return `${run} is partial${unless}: ${here}.${missing}${incomplete}`;
}

/** Sorted numbers as `3, 5..9`. */
function describeIndexes(indexes: readonly number[]): string {
  const firsts = indexes.filter((index, at) => indexes[at - 1] !== index - 1);
  const lasts = indexes.filter((index, at) => indexes[at + 1] !== index + 1);
  const ranges = firsts
    .slice(0, MAX_RANGES)
    .map((first, at) => (first === lasts[at] ? first : `${first}..${lasts[at]}`));
  return `${ranges.join(", ")}${firsts.length > MAX_RANGES ? ` and more, ${count(indexes.length)} in all` : ""}`;
}

/** A sentence for each count that is not 0. */
export function leftOutWarnings({ duplicates, superseded, unmatched_labels }: Partial<LeftOut>): string[] {
  return [
    duplicates &&
      `${plural(duplicates, "duplicate")}: an episode counts once, however many copies there are, unless --include-duplicates is given.`,
    superseded &&
      `${plural(superseded, "superseded episode")}, of steps that a resume redid. They count only with --include-superseded, or where the field attempt or superseded is named.`,
    unmatched_labels && `${plural(unmatched_labels, "labelled id")} matched no episode.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** The checks that failed, as sentences for a person. */
export function inputWarnings(checks: Partial<InputChecks>): string[] {
  const { partial_runs = [], repeated_files = [], shared_ids = 0, non_finite_numbers = 0 } = checks;
  const repeats = repeated_files.map(
    ({ file, repeats, episodes }) =>
      `${file} repeats ${plural(episodes, "episode")} of ${repeats}. They have no ids, so both copies are counted: name one of the files instead.`,
  );
  return [
    ...leftOutWarnings(checks),
    ...(shared_ids > 0
      ? [
          `${plural(shared_ids, "episode")} had the id of another that differs, as after scoring again. Both are counted.`,
        ]
      : []),
    ...firstFew(partial_runs.map(describePartial), "partial run"),
    ...firstFew(repeats, "repeating file"),
    ...(non_finite_numbers > 0 ? [`${plural(non_finite_numbers, "number")} became null, being NaN or infinite.`] : []),
  ];
}

/** The warnings about a single run. */
export function runWarnings(
  run: SavedRun,
  episodes: number,
  nonFinite: number,
  { duplicates = 0, superseded = 0 } = {},
): string[] {
  const partial = partialRuns([run], new Map([[run, episodes]]));
  return inputWarnings({ duplicates, superseded, partial_runs: partial, non_finite_numbers: nonFinite });
}

function firstFew(sentences: readonly string[], noun: string): readonly string[] {
  const more = sentences.length - MAX_NAMED;
  return more > 1 ? [...sentences.slice(0, MAX_NAMED), `And ${plural(more, `more ${noun}`)}.`] : sentences;
}
