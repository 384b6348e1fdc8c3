import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { episodekit, scratch } from "@episodekit/testkit";
import { expect, test, vi } from "vitest";
import { openDataset } from "../src/index.ts";
import { all, bytesIn, contents, expected, freshCache, laterClock, lines, SMALL, scanned } from "./helpers.ts";

const OPTIONS = { threads: 1, tuning: SMALL };

function runOf(count, dir = scratch()) {
  const path = join(dir, "run.jsonl");
  fs.writeFileSync(path, lines(0, count));
  return path;
}

const indexes = (cache) => contents(cache).filter(({ path }) => path.endsWith(".pack"));

/** How many bytes this process reads from files during `work`. */
async function bytesRead(work) {
  const count = () => Number(/rchar: (\d+)/.exec(fs.readFileSync("/proc/self/io", "utf8"))[1]);
  const before = count();
  await work();
  return count() - before;
}

test.runIf(fs.existsSync("/proc/self/io"))(
  "later questions read the index, and only the episodes that they show",
  async () => {
    const [path, cache] = [runOf(1000), freshCache()];
    const { size } = fs.statSync(path);
    laterClock();
    const dataset = await openDataset(path, { threads: 1 });
    expect(await bytesRead(() => dataset.stats())).toBeGreaterThan(size);
    expect(bytesIn(cache)).toBeLessThan(size / 10);

    const later = async () => {
      expect(await dataset.stats({ minReward: 1 })).toMatchObject({ episodes: 500, filtered_out: 500 });
      expect((await dataset.get("e999")).traces[0].nodes[0].message.content).toMatch(/^Reply 999/);
      expect(await all(dataset.list({ tasks: ["task-3"], minReward: 1 }))).toHaveLength(72);
    };
    expect(await bytesRead(later)).toBeLessThan(size / 4);
  },
);

test.runIf(fs.existsSync("/proc/self/io"))("a diagnosis and the figures share one index", async () => {
  const [path, cache] = [runOf(1000), freshCache()];
  laterClock();
  const [dataset, plain] = await Promise.all([true, false].map((index) => openDataset(path, { threads: 1, index })));
  const both = async (asked) => [await asked.stats(), await asked.diagnose()];
  const answers = await both(plain);
  expect(await both(dataset)).toEqual(answers);
  expect(fs.readdirSync(cache)).toHaveLength(1);
  const again = async () => expect(await both(dataset)).toEqual(answers);
  expect(await bytesRead(again)).toBeLessThan(fs.statSync(path).size / 3);
});

test("a run that has grown keeps what is indexed, and adds only its end", async () => {
  const [path, cache] = [runOf(400), freshCache()];
  await scanned(path, OPTIONS);
  const [first] = indexes(cache);
  fs.appendFileSync(path, lines(400, 5));
  expect(await scanned(path, OPTIONS)).toEqual(await expected(path));
  const added = indexes(cache).filter((pack) => pack.path !== first.path);
  expect(indexes(cache)).toHaveLength(2);
  expect(added[0].stat.size).toBeLessThan(first.stat.size / 10);
});

test("only its owner can read the index, and `index: false` writes none", async () => {
  const [path, cache] = [runOf(40), freshCache()];
  laterClock();
  await (await openDataset(path, { index: false })).stats();
  expect(fs.existsSync(cache)).toBe(false);
  await (await openDataset(path)).stats();
  expect(indexes(cache)).toHaveLength(1);
  expect(contents(process.env.XDG_CACHE_HOME).filter(({ stat }) => stat.mode & 0o077)).toEqual([]);
});

test("a cache that cannot be written, or that lies inside the run, is gone without", async () => {
  const dir = scratch();
  fs.renameSync(runOf(40, dir), join(dir, "traces.jsonl"));
  freshCache();
  for (const home of [join(runOf(1), "under-a-file"), join(dir, "cache")]) {
    vi.stubEnv("XDG_CACHE_HOME", home);
    expect(await scanned(dir)).toEqual(await expected(dir));
  }
  expect(fs.readdirSync(dir)).toEqual(["traces.jsonl"]);
});

test("past its cap the cache lets go of the index that was used longest ago", async () => {
  const cache = freshCache();
  const [a, b, c] = [runOf(40), runOf(40), runOf(40)];
  await scanned(a);
  const [ofA] = indexes(cache);
  vi.stubEnv("EPISODEKIT_INDEX_MAX_MIB", String((2.5 * bytesIn(cache)) / 2 ** 20));
  await scanned(b);
  const ofB = indexes(cache).find(({ path }) => path !== ofA.path);
  for (const path of [a, c]) {
    await setTimeout(10);
    await scanned(path);
  }
  expect(indexes(cache)).toHaveLength(2);
  expect([ofA, ofB].map(({ path }) => fs.existsSync(path))).toEqual([true, false]);
});

test("builders whose steps interleave both answer rightly, and leave one sound index", async () => {
  const [path, cache] = [runOf(200), freshCache()];
  const serial = await expected(path);
  expect(await Promise.all([scanned(path, OPTIONS), scanned(path, OPTIONS)])).toEqual([serial, serial]);
  const packs = indexes(cache).map((pack) => pack.path);
  expect(packs).toHaveLength(1);
  expect(await scanned(path, OPTIONS)).toEqual(serial);
  expect(indexes(cache).map((pack) => pack.path)).toEqual(packs);
});

test("after a command is killed while it builds, two more at once answer rightly and clear what it left", async () => {
  const [path, cache] = [runOf(4000), freshCache()];
  const stats = () => episodekit(["stats", path, "--json"]);
  const killed = stats();
  await vi.waitFor(() => expect(indexes(cache)).toHaveLength(1), { interval: 1, timeout: 50_000 });
  killed.child.kill("SIGKILL");
  await killed;

  for (const { status, stdout } of await Promise.all([stats(), stats()])) {
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, episodes: 4000, avg_reward: 0.5 });
  }
  expect(indexes(cache).length).toBeLessThanOrEqual(1);
});
