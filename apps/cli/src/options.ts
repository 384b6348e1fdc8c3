import type { Rules } from "@episodekit/aggregates";
import { InvalidArgumentError, Option } from "commander";
import { parseNumber } from "./filters.ts";

// Only the type is imported, so that `--help` loads no library. It makes the compiler insist on every rule set.
const RULES: Record<Rules, true> = { "0.3": true, "0.4": true };

/** `--rules`, for whatever counts tokens or truncation. The parsed flags can be passed on as `RulesOptions`. */
export function rulesOption(): Option {
  return new Option("--rules <version>", "count tokens and truncation as this release of verifiers does")
    .choices(Object.keys(RULES))
    .default("0.4" satisfies Rules);
}

export function passThresholdOption(): Option {
  return new Option("--pass-threshold <reward>", "the reward, or the value of --pass-on, at which an episode passes")
    .argParser(parseNumber)
    .default(1);
}

export function passOnOption(): Option {
  return new Option("--pass-on <field>", "what passing is judged on, such as rewards.correct (default: reward)");
}

export function clusterByOption(): Option {
  return new Option("--cluster-by <field>", "count the tasks that share this field as one draw (default: task)");
}

/** For a flag that may be repeated. */
export const collect = (value: string, earlier: readonly string[] = []) => [...earlier, value];

export function parsePositive(text: string): number {
  if (parseNumber(text) <= 0) throw new InvalidArgumentError("Expected a number above 0.");
  return Number(text);
}
