import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineTrainer } from "@episodekit/orchestrator";

/** The shape of a trainer, without the learning: it writes each batch to a file. */
export default defineTrainer(async ({ dir }) => {
  await mkdir(join(dir, "batches"), { recursive: true });
  return {
    async train({ step, samples }) {
      const path = join(dir, "batches", `step_${step}.json`);
      await writeFile(`${path}.tmp`, JSON.stringify(samples));
      await rename(`${path}.tmp`, path);
      // A real one would now wait for its weights: returning announces policy version `step`.
    },
  };
});
