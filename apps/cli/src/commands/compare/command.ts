import { type Command, InvalidArgumentError } from "commander";
import { addFilterFlags, parseNumber } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { clusterByOption } from "../../options.ts";

function parseConfidence(text: string): number {
  const level = parseNumber(text);
  if (level > 0 && level < 1) return level;
  throw new InvalidArgumentError("Expected a number between 0 and 1, such as 0.95.");
}

export function registerCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("say whether run B did better than run A, task by task")
    .argument("<a>", "the run to measure from")
    .argument("[b]", "the run to measure; without it, two ranges of steps of A are compared")
    .option("--steps-a <steps>", "the steps of A, such as 1..20")
    .option("--steps-b <steps>", "the steps of B, such as 180..")
    .option(
      "--pair-by <what>",
      "key, index, none, or a field of the task's data such as info.id (default: key, else index)",
    )
    .option("--confidence <level>", "of the interval", parseConfidence, 0.95)
    .addOption(clusterByOption())
    .option(
      "--fail-if-worse [margin]",
      "exit with 1 if B is clearly worse by more than the margin (0), or lacks tasks that A has",
      parseNumber,
    )
    .option("--json", "print one JSON object, with every task");
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit compare outputs/baseline outputs/new-prompt
  episodekit compare outputs/baseline outputs/reworded --pair-by question_id
  episodekit compare outputs/baseline outputs/candidate --fail-if-worse 0.02
  episodekit compare outputs/my-training --steps-a ..20 --steps-b 180..`,
    )
    .action(async (a, b, flags) => (await import("./run.ts")).run(a, b, flags));
}
