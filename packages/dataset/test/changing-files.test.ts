// `RUNS=N SEED=S npm test -- changing-files` is the long form.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { scratch, zstdFrame } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openDataset } from "../src/index.ts";
import { all, contents, expected, freshCache, laterClock, line, lines, SMALL, scanned } from "./helpers.ts";

const STREAM = "monitors/file/traces";

const LAYOUTS = {
  stream: {
    episodes: [`${STREAM}/stream/00000.jsonl`, `${STREAM}/stream/00001.jsonl`],
    updates: `${STREAM}/annotations/orch/00000.jsonl`,
    update: (n, advantage) =>
      `{"version": 1, "trace_id": "e${n}-trace", "info": {"effective": true, "advantage": ${advantage}, "ship": {"step": ${advantage}}}}\n`,
    compress: [".zst", zstdFrame],
  },
  steps: {
    episodes: [1, 2].map((step) => `rollouts/step_${step}/train/all/traces.jsonl`),
    updates: "rollouts/step_2/train/effective/traces.jsonl",
    update: (n, advantage) => line(n, { trace: { info: { advantage } } }),
    compress: [".gz", gzipSync],
  },
};

const classicRow = (n) => `{"example_id": ${n % 2}, "prompt": "Why?", "completion": "So.", "reward": 1.0}\n`;
const sibling = (n) => `${JSON.stringify({ ...JSON.parse(line(n)).traces[0], episode_id: `shared-${n % 2}` })}\n`;

function append(path, text) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.appendFileSync(path, text);
}

/** Changes one digit of a figure in place, and puts the file's size and modification time back as they were. */
function edit(path, n) {
  const [text, { atime, mtime }] = [fs.readFileSync(path, "latin1"), fs.statSync(path)];
  const digits = [...text.matchAll(/(?<="(score|advantage|step)": ?)\d/g)];
  const found = digits[n % digits.length];
  if (!found) return;
  const descriptor = fs.openSync(path, "r+");
  fs.writeSync(descriptor, String((Number(found[0]) + 1) % 10), found.index);
  fs.closeSync(descriptor);
  fs.utimesSync(path, atime, mtime);
}

/** Each takes the path of a file of episodes, a number, and the run. */
const CHANGES = {
  nothing() {},
  append: (path, n) => append(path, lines(100 + n, 1 + (n % 12))),
  "append half a line": (path, n) => append(path, line(n).slice(0, 20 * n + 1)),
  "end the line": (path) => append(path, "\n"),
  "append rows with no id": (path, n) => append(path, classicRow(n).repeat(2)),
  "append a line for each trace": (path, n) => append(path, sibling(n)),
  edit,
  "edit and append": (path, n) => [edit(path, n), append(path, line(n))],
  truncate: (path, n) => fs.truncateSync(path, Math.max(0, fs.statSync(path).size - 397 * n)),
  replace(path, n) {
    fs.writeFileSync(`${path}.new`, lines(n % 3, 40));
    fs.renameSync(`${path}.new`, path);
  },
  compress(path, _, { compress: [suffix, compress] }) {
    fs.writeFileSync(path + suffix, compress(fs.readFileSync(path)));
    fs.rmSync(path);
  },
  annotate: (_, n, run) => append(run.updates, run.update(n, 1 + (n % 5))),
  "edit an annotation": (_, n, { updates }) => edit(updates, n),
  "drop the annotations": (_, __, { updates }) => fs.truncateSync(updates),
  "change the config": (_, n, { dir }) =>
    fs.writeFileSync(join(dir, "configs/resolved/orchestrator.json"), `{"model": {"name": "model-${n}"}}`),
  "damage the index"(_, n, { cache }) {
    const files = contents(cache).filter(({ stat }) => stat.isFile());
    const { path, stat } = files[n % files.length];
    if (n % 2 === 0) fs.truncateSync(path, stat.size >> 1);
    else fs.writeFileSync(path, fs.readFileSync(path).fill(n, stat.size >> 1, (stat.size >> 1) + 1));
  },
};

async function answers(dir, index, n) {
  const dataset = await openDataset(dir, { index, threads: 1, tuning: SMALL });
  // This one stops at its episode, and so may leave an index that is half made.
  const found = await dataset.find({ id: `e${n}-trace` });
  return {
    found: found && { line: found.line, step: found.step, episode: found.episode },
    stats: await dataset.stats({ by: ["step"] }),
    list: await all(dataset.list({ tasks: ["task-3"] })),
  };
}

const step = fc.record({
  change: fc.constantFrom(...Object.keys(CHANGES)),
  file: fc.nat(1),
  n: fc.nat(79),
  settled: fc.boolean(),
});

test("whatever happens to a run between questions, the index answers as a reading without it does", async () => {
  const property = fc.asyncProperty(
    fc.constantFrom("stream", "steps"),
    fc.array(step, { minLength: 6, maxLength: 8 }),
    async (name, steps) => {
      const [dir, cache, layout] = [scratch(), freshCache(), LAYOUTS[name]];
      const run = { ...layout, dir, cache, updates: join(dir, layout.updates) };
      const paths = layout.episodes.map((file) => join(dir, file));
      for (const [at, path] of paths.entries()) append(path, lines(40 * at, 40));
      append(run.updates, run.update(3, 1));
      append(join(dir, "configs/resolved/orchestrator.json"), "{}");
      await scanned(dir, { threads: 1, tuning: SMALL });
      expect(contents(cache).some(({ path }) => path.endsWith("manifest"))).toBe(true);

      for (const { change, file, n, settled } of steps) {
        // The index trusts the times of a file only once the file system's clock has moved on.
        await setTimeout(10);
        laterClock(settled ? 60_000 : 0);
        if (fs.existsSync(paths[file])) CHANGES[change](paths[file], n, run);
        expect(await answers(dir, true, n)).toEqual(await answers(dir, false, n));
        expect(await scanned(dir, { threads: 1, tuning: SMALL })).toEqual(await expected(dir));
      }
    },
  );
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 3) });
}, 3_600_000);
