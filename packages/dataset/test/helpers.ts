import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { digestEpisode } from "@episodekit/aggregates";
import { readEpisodes } from "@episodekit/reader";
import { quizRecord, scratch } from "@episodekit/testkit";
import { onTestFinished, vi } from "vitest";
import { openDataset } from "../src/index.ts";

/** Ranges of a few records, and workers for any input. */
export const SMALL = { rangeBytes: 9000, bytesPerWorker: 1 };

/** Gives every range to a worker. Otherwise a small input is done before the first worker has loaded. */
export const ON_WORKERS = { threads: 2, tuning: { ...SMALL, workersOnly: true } };

/** An empty cache for this test. Returns the folder of the indexes. */
export function freshCache() {
  const dir = scratch();
  vi.stubEnv("XDG_CACHE_HOME", dir);
  onTestFinished(() => void vi.unstubAllEnvs());
  return `${dir}/episodekit/index`;
}

/** Sets the clock ahead, so that the index trusts the times of files that were written just now. */
export function laterClock(aheadMs = 60_000) {
  vi.useFakeTimers({ toFake: ["Date"], now: vi.getRealSystemTime() + aheadMs });
  onTestFinished(() => void vi.useRealTimers());
}

/** Everything in a folder, with its `stat`. */
export const contents = (dir) =>
  readdirSync(dir, { recursive: true }).map((name) => ({ path: join(dir, name), stat: statSync(join(dir, name)) }));

export const bytesIn = (dir) => contents(dir).reduce((sum, { stat }) => sum + (stat.isFile() ? stat.size : 0), 0);

/** The line of an episode of about 2 KB. Forty of them are enough to get an index. */
export function line(number, fields = {}) {
  const messages = [{ role: "assistant", content: `Reply ${number}. `.padEnd(1700, "~") }];
  return `${JSON.stringify(quizRecord(`e${number}`, { idx: number % 7, reward: number % 2, messages, ...fields }))}\n`;
}

export const lines = (from, count) => Array.from({ length: count }, (_, at) => line(from + at)).join("");

const describe = ({ file, line, code, message, bytes }) => ({ file, line, code, message, bytes: String(bytes) });

/** Every digest and problem, in order, as a fold is given them. */
export async function scanned(paths, options = {}) {
  const seen = [];
  const dataset = await openDataset(paths, { ...options, onProblem: (problem) => seen.push(describe(problem)) });
  const fold = { add: (digest, { file, line }) => seen.push({ file, line, digest }), result() {} };
  await dataset.fold(fold, { includeDuplicates: true, includeSuperseded: true });
  return seen;
}

/** The same from the plain serial reader. */
export async function expected(paths, options = {}) {
  const seen = [];
  for await (const item of readEpisodes(paths, options)) {
    const { file, line } = item;
    seen.push(item.type === "problem" ? describe(item) : { file, line, digest: digestEpisode(item.episode, item) });
  }
  return seen;
}

export async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
