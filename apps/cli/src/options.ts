import type { Rules } from "@episodekit/aggregates";
import { Option } from "commander";

// Only the type is imported, so that `--help` loads no library. It makes the compiler insist on every rule set.
const RULES: Record<Rules, true> = { "0.3": true, "0.4": true };

/** `--rules`, for whatever counts tokens or truncation. The parsed flags can be passed on as `RulesOptions`. */
export function rulesOption(): Option {
  return new Option("--rules <version>", "count tokens and truncation as this release of verifiers does")
    .choices(Object.keys(RULES))
    .default("0.4" satisfies Rules);
}
