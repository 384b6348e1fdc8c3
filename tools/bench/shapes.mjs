// The inputs that the commands are timed on. Each function writes about so many megabytes to a path in `dir`.
import { mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { enlarge, workloadFile } from "./inputs.mjs";
import { writeOlder } from "./older.mjs";

/** An input is about this many copies of a generated one, since generating all of it would take minutes. */
const COPIES = 10;
const RUNS_IN_A_TREE = 135;

const seedOf = (workload, megabytes) => workloadFile(workload, Math.ceil(megabytes / COPIES));

async function grown(seed, megabytes, dir) {
  const file = join(dir, "input.jsonl");
  await enlarge(seed, Math.max(1, Math.round((megabytes * 1e6) / (await stat(seed)).size)), file);
  return file;
}

const current = (workload) => async (megabytes, dir) => grown(await seedOf(workload, megabytes), megabytes, dir);

const older = (shape) => async (megabytes, dir) => {
  const seed = join(dir, "seed.jsonl");
  await writeOlder(shape, await seedOf("eval", megabytes), seed);
  return grown(seed, megabytes, dir);
};

async function classicTree(megabytes, dir) {
  const file = await older("classic rows")(megabytes, dir);
  const rows = (await readFile(file, "utf8")).match(/.*\n/g);
  await rm(file);
  const size = Math.ceil(rows.length / RUNS_IN_A_TREE);
  for (let run = 0; run * size < rows.length; run++) {
    const metadata = { env_id: `env-${run % 15}`, model: `model-${run % 9}` };
    const folder = join(dir, "evals", `${metadata.env_id}--${metadata.model}`, `run-${run}`);
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, "results.jsonl"), rows.slice(run * size, (run + 1) * size).join(""));
    await writeFile(join(folder, "metadata.json"), JSON.stringify(metadata));
  }
  return join(dir, "evals");
}

/** `share` is the shape's part of `--megabytes`. The last release would take minutes on more of the older shapes. */
export const SHAPES = {
  eval: { write: current("eval"), share: 1 },
  agentic: { write: current("agentic"), share: 1 },
  train: { write: current("train"), share: 1 },
  "0.3.0": { write: older("0.3.0 records"), share: 0.2 },
  classic: { write: classicTree, share: 0.2 },
};
