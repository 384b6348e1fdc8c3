import { type Command, InvalidArgumentError, Option } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { passOnOption, passThresholdOption } from "../../options.ts";

const OUTCOMES = ["always", "sometimes", "never"];

function parseOutcomes(text: string, earlier: readonly string[] = []): string[] {
  const named = text.split(",");
  if (!named.every((name) => OUTCOMES.includes(name)))
    throw new InvalidArgumentError(`Choose from ${OUTCOMES.join(", ")}.`);
  return [...earlier, ...named];
}

export function registerTasks(program: Command): void {
  const command = program
    .command("tasks")
    .description("list the tasks that are always or never solved, for verifiers' task selection")
    .argument("<path...>", "the runs, which are counted together")
    .option("--solved <how often>", `only the tasks that were solved ${OUTCOMES.join(", ")}`, parseOutcomes)
    .addOption(
      new Option("--select <by>", "print only the list for select.include or select.exclude").choices(["idx", "keys"]),
    )
    .addOption(passThresholdOption())
    .addOption(passOnOption())
    .option("--json", "print one JSON object");
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit tasks outputs/my-eval --solved never
  vf-eval my-env --select.exclude.idx "$(episodekit tasks outputs/my-eval --solved always,never --select idx)"`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
