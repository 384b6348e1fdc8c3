import type { Dimension } from "@episodekit/aggregates";
import { type Command, InvalidArgumentError } from "commander";
import { addFilterFlags, parseNumber } from "../../filters.ts";
import { addInputFlags } from "../../input.ts";
import { rulesOption } from "../../options.ts";

const DIMENSIONS: readonly Dimension[] = ["agent", "env", "category", "step", "model", "task", "kind"];

function parseDimensions(text: string, earlier: readonly Dimension[] = []): Dimension[] {
  const named = text.split(",").map((name) => {
    const dimension = DIMENSIONS.find((known) => known === name);
    if (!dimension) throw new InvalidArgumentError(`Choose from ${DIMENSIONS.join(", ")}.`);
    return dimension;
  });
  return [...earlier, ...named];
}

export function registerStats(program: Command): void {
  const command = program
    .command("stats")
    .description("sum up a run: reward, pass@k, errors, tokens, cost and time")
    .argument("<path...>", "the runs, which are summed up together")
    .option("--by <dimensions>", `break the figures down by ${DIMENSIONS.join(", ")}`, parseDimensions)
    .option("--pass-threshold <reward>", "the reward at which an episode passes, for pass@k", parseNumber, 1)
    .option("--json", "print one JSON object")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit stats outputs/my-eval
  episodekit stats outputs/my-training --kind train --by step
  episodekit stats outputs/my-eval --json | jq .pass_at_k`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
