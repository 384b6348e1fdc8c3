import { isDeepStrictEqual } from "node:util";
import type { Command, Option } from "commander";
import { StartError } from "../../exit.ts";

/** Python's keyword arguments. Whatever is not a boolean has become a list of texts. */
export type Keywords = Readonly<Record<string, boolean | readonly string[]>>;

/** Filters whose negation has a name of its own. */
const OPPOSITES: Readonly<Record<string, string>> = { failed: "--ok", ok: "--failed" };

const keywordOf = (option: Option) => (option.negate ? option.name().slice(3) : option.name()).replaceAll("-", "_");

const isFilter = (option: Option) => option.helpGroupHeading?.startsWith("Filters") ?? false;

/** Turns keywords into flags by the command's own declarations, so that a new flag needs no change in Python. */
export function toFlags(command: Command, keywords: Keywords): string[] {
  return Object.entries(keywords).flatMap(([keyword, value]) => {
    const options = command.options.filter((option) => keywordOf(option) === keyword);
    if (options.length === 0) {
      const known = [...new Set(command.options.map(keywordOf))].filter((name) => name !== "json");
      throw new StartError(`${command.name()} has no keyword ${keyword}. It has ${known.sort().join(", ")}.`);
    }
    return typeof value === "boolean" ? switchFlags(keyword, value, options) : valueFlags(keyword, value, options);
  });
}

function switchFlags(keyword: string, value: boolean, options: readonly Option[]): string[] {
  const option = options.find(({ negate }) => negate !== value);
  if (option?.required) throw new StartError(`${keyword} takes a value, not True.`);
  if (option) return [`--${option.name()}`];
  if (!options.some(isFilter)) return [];
  // Leaving a filter out would keep every episode.
  const opposite = OPPOSITES[keyword];
  if (!opposite) throw new StartError(`${keyword} cannot be ${value ? "True" : "False"}.`);
  return [opposite];
}

function valueFlags(keyword: string, values: readonly string[], options: readonly Option[]): string[] {
  const option = options.find(({ required, optional }) => required || optional);
  if (!option) throw new StartError(`${keyword} takes True or False.`);
  if (values.length === 0 && isFilter(option)) throw new StartError(`${keyword} is empty, so no episode can match.`);
  // A flag that does not collect its values would keep only the last.
  if (values.length > 1 && !collects(option, values)) throw new StartError(`${keyword} takes one value.`);
  return values.map((value) => `--${option.name()}=${value}`);
}

/** Whether an earlier value makes a difference to what the option's parser gives for a later one. */
function collects(option: Option, [first = "", second = ""]: readonly string[]): boolean {
  const parse = (text: string, earlier?: unknown) => option.parseArg?.(text, earlier);
  return !isDeepStrictEqual(parse(second, parse(first)), parse(second));
}
