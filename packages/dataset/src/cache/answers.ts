import type { SavedRun } from "@episodekit/reader";
import { stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { openDiskStorage } from "./disk-storage.ts";
import { stampOfRuns } from "./stamp.ts";
import { keyOf } from "./storage.ts";

/** A longer answer, such as one for each of many tasks, would swell the index. */
const MAX_LENGTH = 256 << 10;

/** The answer that this question had last time, if the runs are untouched since. Otherwise that of `compute`. */
export async function rememberAnswer<Answer extends { readonly rejected: number }>(
  runs: readonly SavedRun[],
  question: unknown,
  compute: () => Promise<Answer>,
): Promise<Answer> {
  const storage = openDiskStorage(runs, question);
  const stamp = storage && (await stampOfRuns(runs));
  if (!storage || stamp === undefined) return compute();

  const key = keyOf([stamp, JSON.stringify(runs)]);
  const stored = storage.readManifest() as { key: string; json: string } | undefined;
  if (stored?.key === key) return parseExact(stored.json) as Answer;

  const answer = await compute();
  // Problems are reported each time, which takes a pass over the index.
  if (answer.rejected === 0 && isShort(answer)) {
    storage.commit({ key, json: stringifyExact(answer) }, []);
  }
  return answer;
}

/** Each value takes a character at least, so an answer with more values than that is not written out to its end. */
function isShort(answer: unknown): boolean {
  let values = 0;
  const { length } = JSON.stringify(answer, (_, value) => (++values > MAX_LENGTH ? undefined : value));
  return Math.max(values, length) <= MAX_LENGTH;
}
