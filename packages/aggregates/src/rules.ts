/** The name of a way of counting: that of the verifiers release which introduced it. */
export type Rules = "0.3" | "0.4";

export interface RulesOptions {
  /** Which release's rules to count by. The default is `"0.4"`, and a later rule set will not change that. */
  readonly rules?: Rules | undefined;
}

interface RuleSet {
  /** Whether a trace's total adds up its branches, so that a shared prefix counts again in each. */
  readonly totalByBranch: boolean;
  /** The stop conditions that mean that a trace was cut short. */
  readonly truncatingStops: readonly string[];
}

/** Only verifiers 0.4.1 and later write `max_turn_tokens`, so it holds under every rule set. */
const LIMITS = ["max_turns", "max_input_tokens", "max_output_tokens", "max_total_tokens", "max_turn_tokens"];

/** Every difference between the releases. */
const RULE_SETS: Record<Rules, RuleSet> = {
  "0.3": { totalByBranch: true, truncatingStops: [...LIMITS, "context_length"] },
  "0.4": { totalByBranch: false, truncatingStops: [...LIMITS, "compaction_failed"] },
};

export function ruleSet({ rules = "0.4" }: RulesOptions = {}): RuleSet {
  if (typeof rules === "string" && Object.hasOwn(RULE_SETS, rules)) return RULE_SETS[rules];
  const known = Object.keys(RULE_SETS).map((name) => `"${name}"`);
  throw new RangeError(`Unknown counting rules ${JSON.stringify(rules)}: use ${known.join(" or ")}.`);
}
