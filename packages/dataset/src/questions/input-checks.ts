import { dirname } from "node:path";
import type { SavedRun } from "@episodekit/reader";
import { format } from "@episodekit/utils";
import type { Snapshot } from "../tables/snapshot.ts";
import { type Expected, expectedEpisodes } from "./run-metadata.ts";

const { count, plural } = format;

/** A tree of a thousand partial runs gets a few sentences, not a thousand. */
const MAX_NAMED = 3;

interface PartialRun extends Expected {
  readonly run: string;
  readonly episodes: number;
}

/** What is amiss with the input as a whole, whatever the filters keep. */
export interface InputChecks {
  /** The runs that hold fewer episodes than their config asked for, or than their page of samples says there are. */
  readonly partial_runs: readonly PartialRun[];
  /** The files with episodes that an earlier file has too. Both copies are counted. */
  readonly repeated_files: readonly { readonly file: string; readonly repeats: string; readonly episodes: number }[];
  /** How many numbers were written as `NaN` or `Infinity`, and so became null. */
  readonly non_finite_numbers: number;
}

/** Without `repeats`, files are not compared with each other. */
export async function inputChecks(snapshot: Snapshot, { repeats = true } = {}): Promise<InputChecks> {
  return {
    partial_runs: partialRuns(snapshot.runs, snapshot.episodesByRun),
    // One run's reader already gives each episode once.
    repeated_files: repeats && snapshot.runs.length > 1 ? await repeatedFiles(snapshot) : [],
    non_finite_numbers: snapshot.nonFinite,
  };
}

async function repeatedFiles(snapshot: Snapshot): Promise<InputChecks["repeated_files"]> {
  const firstRows = new Map<string, number>();
  const repeated = new Map<string, { file: string; repeats: string; episodes: number }>();
  for (const [row, fingerprint] of (await snapshot.fingerprints()).entries()) {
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

function partialRuns(runs: readonly SavedRun[], episodesByRun: ReadonlyMap<SavedRun, number>): PartialRun[] {
  const wholes = new Map<string, { first: SavedRun; episodes: number }>();
  for (const run of runs) {
    // Each saved page is a run of its own, and the pages of one evaluation count together.
    const key = run.page ? `${run.page.of ?? dirname(run.path)} ${run.page.total}` : run.path;
    const { first = run, episodes = 0 } = wholes.get(key) ?? {};
    wholes.set(key, { first, episodes: episodes + (episodesByRun.get(run) ?? 0) });
  }
  return [...wholes.values()].flatMap(({ first, episodes }) => {
    const whole = expectedEpisodes(first, episodes);
    return whole && episodes < whole.expected ? { run: first.label, episodes, ...whole } : [];
  });
}

function describePartial({ run, episodes, expected, bound }: PartialRun): string {
  const here = `${count(episodes)} of ${bound === "at least" ? "at least " : ""}${plural(expected, "rollout")} are here`;
  return bound === "at most"
    ? `${run} is partial, unless its taskset has fewer tasks than were asked for: ${here}.`
    : `${run} is partial: ${here}.`;
}

/** The checks that failed, as sentences for a person. */
export function inputWarnings({ partial_runs, repeated_files, non_finite_numbers }: InputChecks): string[] {
  const repeats = repeated_files.map(
    ({ file, repeats, episodes }) =>
      `${file} repeats ${plural(episodes, "episode")} of ${repeats}. Both copies are counted: name one of the files instead.`,
  );
  return [
    ...firstFew(partial_runs.map(describePartial), "partial run"),
    ...firstFew(repeats, "repeating file"),
    ...(non_finite_numbers > 0 ? [`${plural(non_finite_numbers, "number")} became null, being NaN or infinite.`] : []),
  ];
}

/** The warnings about a single run. */
export function runWarnings(run: SavedRun, episodes: number, nonFinite: number): string[] {
  const partial = partialRuns([run], new Map([[run, episodes]]));
  return inputWarnings({ partial_runs: partial, repeated_files: [], non_finite_numbers: nonFinite });
}

function firstFew(sentences: readonly string[], noun: string): readonly string[] {
  const more = sentences.length - MAX_NAMED;
  return more > 1 ? [...sentences.slice(0, MAX_NAMED), `And ${plural(more, `more ${noun}`)}.`] : sentences;
}
