import { type Command, InvalidArgumentError, Option } from "commander";

export function parseNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}

/** The whole value is a name too, for a name that has a comma in it. */
const parseNames = (text: string, earlier: readonly string[] = []) => [...earlier, text, ...text.split(",")];

const all = (text: string, earlier: readonly string[] = []) => [...earlier, text];

const joinSteps = (text: string, earlier?: string) => (earlier === undefined ? text : `${earlier},${text}`);

/** Adds the one set of filters. The lists are named in the plural, since `--env` and `--step` already set values. */
export function addFilterFlags(command: Command): Command {
  return addDeliveryFilterFlags(command)
    .option("--include-superseded", "also take the episodes of steps that a resume abandoned")
    .option("--include-duplicates", "take every copy of an episode, not only the first");
}

export function labelsOption(): Option {
  return new Option(
    "--labels <file>",
    "JSON Lines or CSV with an episode_id, whose other columns become the fields labels.NAME",
  ).argParser(all);
}

/** The filters of a command that takes every episode unless they are given. */
export function addDeliveryFilterFlags(command: Command): Command {
  const options = [
    new Option("--failed", "that failed").conflicts("ok"),
    new Option("--ok", "that did not fail"),
    new Option("--truncated", "with a trace that was cut short"),
    new Option("--no-truncated", "with no such trace"),
    new Option("--dropped", "with a trace that a judge or reward function dropped"),
    new Option("--no-dropped", "with no such trace"),
    new Option("--min-reward <number>", "with at least this reward").argParser(parseNumber),
    new Option("--max-reward <number>", "with at most this reward").argParser(parseNumber),
    new Option("--agents <names>", "in which one of these agents took part").argParser(parseNames),
    new Option(
      "--envs <names>",
      "of these environments, by id or name, or these categories of a classic run",
    ).argParser(parseNames),
    new Option("--steps <steps>", "of these steps, such as 5,10..20,100..").argParser(joinSteps),
    new Option("--kind <kind>", "of this kind").choices(["train", "eval"]),
    new Option("--tasks <tasks>", "of these tasks, by index, name or key").argParser(parseNames),
    new Option("--error <text>", "that met an error with this text, even if they recovered").argParser(all),
    new Option("--text <text>", "with this text in a message, a tool call, a judge's answer or an error").argParser(
      all,
    ),
    new Option(
      "--where <condition>",
      "that meet this, such as 'task.difficulty=hard', 'turns>20', 'tool=bash', 'assistant!~sorry' or 'tool_arguments=~rm +-rf'",
    ).argParser(all),
  ];
  for (const option of options) command.addOption(option.helpGroup("Filters, which keep only the episodes:"));
  return command.addOption(labelsOption());
}
