// The reference of the commands, from their declarations.
import { Command } from "commander";
import { commandGroups } from "../../src/commands/index.ts";
import { code, table } from "./markdown.ts";

/** A flag that this many commands declare alike is listed once. */
const SHARED_BY = 4;

const help = new Command().createHelp();
const escaped = (text) => text.replace(/[<*]/g, "\\$&").replace(/(?<![\w-])--[a-z][a-z-]*/g, code);
const sentence = (text) => escaped(text.replace(/^[a-z](?=[a-z]* |[a-z]*$)/, (letter) => letter.toUpperCase()));
const flagRow = (option) => [code(option.flags), sentence(help.optionDescription(option))];
const keyOf = (option) => flagRow(option).join();
const isFilter = (option) => option.helpGroupHeading?.startsWith("Filters");
const flagsOf = (command) => command.options.filter((option) => !option.hidden);
const distinct = (options) => [...new Map(options.map((option) => [keyOf(option), option])).values()];

/** What `--help` prints after the flags: notes and examples. */
function notesOf(command) {
  let text = "";
  command.configureOutput({ writeOut: (part) => (text += part) }).outputHelp();
  return text.replace(command.helpInformation(), "").trim();
}

export function describeCommands() {
  const program = new Command("episodekit");
  for (const register of Object.values(commandGroups).flat()) register(program);
  const commands = program.helpCommand(false).createHelp().visibleCommands(program);
  const all = commands.flatMap(flagsOf);
  const isShared = (option) => all.filter((other) => keyOf(other) === keyOf(option)).length >= SHARED_BY;

  const sections = commands.map((command) => {
    const flags = flagsOf(command).filter((option) => !isFilter(option));
    const described = command.registeredArguments.filter((argument) => argument.description);
    const rows = [
      ...described.map((argument) => [code(argument.name()), sentence(help.argumentDescription(argument))]),
      ...flags.filter((option) => !isShared(option)).map(flagRow),
    ];
    const shared = flags.filter(isShared).map((option) => code(option.long));
    const others = [
      flagsOf(command).some(isFilter) && "the [filters](#filters)",
      shared.length > 0 && `these [shared flags](#shared-flags): ${shared.join(", ")}`,
    ].filter(Boolean);
    const notes = notesOf(command);
    return [
      `## ${command.name()}`,
      `${sentence(command.description())}.`,
      `\`\`\`text\n${help.commandUsage(command)}\n\`\`\``,
      rows.length > 0 && table(["Argument or flag", "Meaning"], rows),
      others.length > 0 && `It also takes ${others.join(", and ")}.`,
      notes && `\`\`\`text\n${notes}\n\`\`\``,
    ];
  });

  const summary = (command) => [`[${code(command.name())}](#${command.name()})`, sentence(command.description())];
  const filterRow = (option) => [code(option.flags), escaped(help.optionDescription(option))];
  return {
    summary: table(["Command", "What it does"], commands.map(summary)),
    commands: sections.flat().filter(Boolean).join("\n\n"),
    filters: table(["Flag", "Keeps only the episodes"], distinct(all.filter(isFilter)).map(filterRow)),
    shared: table(["Flag", "Meaning"], distinct(all.filter((flag) => isShared(flag) && !isFilter(flag))).map(flagRow)),
  };
}
