import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "@episodekit/utils";
import { starting } from "../../exit.ts";
import { print } from "../../output.ts";
import { ToyModel } from "./model.ts";
import { evaluate, train } from "./runs.ts";
import { describeEvaluations, describeTraining, INTRODUCTION, nextCommands } from "./text.ts";

const OUT = "episodekit-out";

export async function run(): Promise<void> {
  const dirs = await starting(newFolders);
  await print(INTRODUCTION.join("\n"));

  const first = await train(dirs.first, "gullible");
  await print(describeTraining("Training, with a judge that can be fooled", dirs.first, first).join("\n"));
  const fixed = await train(dirs.fixed, "strict");
  await print(describeTraining("Training again, with a strict judge", dirs.fixed, fixed).join("\n"));

  const scores = [];
  for (const [name, model] of Object.entries({ base: new ToyModel(), first: first.model, fixed: fixed.model })) {
    const dir = join(dirs.evals, name);
    scores.push({ dir, correct: await evaluate(dir, model) });
  }
  await print([...describeEvaluations(scores), ...nextCommands(dirs)].join("\n"));
}

/** Claims `demo`, or else `demo-2` and so on, so that earlier runs are never touched. */
function newFolders() {
  mkdirSync(OUT, { recursive: true });
  for (let n = 1; ; n++) {
    const first = join(OUT, n === 1 ? "demo" : `demo-${n}`);
    const dirs = { first, fixed: `${first}-fixed`, evals: `${first}-evals` };
    if (Object.values(dirs).some(existsSync)) continue;
    try {
      mkdirSync(first);
      return dirs;
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
    }
  }
}
