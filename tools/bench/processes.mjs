// Runs each side in a process of its own, and measures it.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createJiti } from "jiti";

// Node 20 cannot import TypeScript.
const jiti = createJiti(import.meta.url);
const { python } = await jiti.import("../interop/python.ts");
export const { cached, installer } = await jiti.import("../testkit/cache.ts");

export const here = (name) => join(import.meta.dirname, name);
export const binOf = (checkout) => join(checkout, "apps/cli/bin/episodekit.js");
export const BIN = binOf(here("../.."));

/**
 * Runs Node, with none of the user's settings, and returns what it printed and how long it took. Rejects if it fails.
 * A server is interrupted once `visit`, which gets the first thing that it printed, has ended.
 */
export async function node(args, env = {}, visit = undefined) {
  const start = performance.now();
  const running = promisify(execFile)(process.execPath, args, { env, maxBuffer: 2 ** 28 });
  if (visit) {
    const [address] = await Promise.race([once(running.child.stdout, "data"), running]);
    await visit(address.trim()).finally(() => running.child.kill("SIGINT"));
  }
  const { stdout } = await running.catch((error) => (visit && error.code === 130 ? error : Promise.reject(error)));
  return { stdout, seconds: (performance.now() - start) / 1000 };
}

/** Our whole command, from the start of its process to the end. It starts with no index, unless `env` names a cache. */
export const episodekit = (args, env, bin = BIN) => measured([bin, ...args], env);

/** Runs Node with an empty home folder, and also returns the CPU time and the memory that it used. */
export function measured(args, env, visit) {
  return inScratch(async (dir) => {
    const file = join(dir, "usage.json");
    const result = await node(
      ["--require", here("usage.cjs"), ...args],
      { ...env, HOME: dir, USAGE_FILE: file },
      visit,
    );
    return { ...result, ...JSON.parse(await readFile(file, "utf8")), load: loadavg()[0] };
  });
}

/** Runs a Python script of this folder, and returns the JSON that it printed. */
export async function script(name, args, env, environment) {
  return JSON.parse(await python(`../bench/${name}`, args, { env, environment }));
}

export async function inScratch(work) {
  const dir = await mkdtemp(join(tmpdir(), "episodekit-bench-"));
  try {
    return await work(dir);
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

/** Of several runs, the one with the median time. Its peak memory is replaced by the highest. */
export async function medianOf(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  const median = results.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1];
  return { ...median, peakMiB: Math.max(...results.map((result) => result.peakMiB)) };
}
