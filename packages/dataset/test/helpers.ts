import { digestEpisode } from "@episodekit/aggregates";
import { readEpisodes } from "@episodekit/reader";
import { scratch } from "@episodekit/testkit";
import { onTestFinished, vi } from "vitest";
import { openDataset } from "../src/index.ts";

/** Batches of a few records, and workers for any input. */
export const SMALL = { batchBytes: 9000, bytesPerWorker: 1 };

/** An empty cache for this test. Returns the folder of the indexes. */
export function freshCache() {
  const dir = scratch();
  vi.stubEnv("XDG_CACHE_HOME", dir);
  onTestFinished(() => void vi.unstubAllEnvs());
  return `${dir}/episodekit/index`;
}

const describe = ({ file, line, code, message, bytes }) => ({ file, line, code, message, bytes: String(bytes) });

/** Every digest and problem, in order, as a fold is given them. */
export async function scanned(paths, options = {}) {
  const seen = [];
  const dataset = await openDataset(paths, { ...options, onProblem: (problem) => seen.push(describe(problem)) });
  await dataset.fold({ add: (digest, { file, line }) => seen.push({ file, line, digest }), result() {} });
  return seen;
}

/** The same from the plain serial reader. */
export async function expected(paths) {
  const seen = [];
  for await (const item of readEpisodes(paths)) {
    const { file, line } = item;
    seen.push(item.type === "problem" ? describe(item) : { file, line, digest: digestEpisode(item.episode, item) });
  }
  return seen;
}
