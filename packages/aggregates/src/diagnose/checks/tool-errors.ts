import { format } from "../../present/format.ts";
import { entry } from "../../stats/maps.ts";
import type { Observation } from "../observation.ts";
import type { ToolUse } from "../signals/tool-uses.ts";
import { isWithin } from "../steps.ts";
import { type Check, lackSignals, NO_SIGNALS, type Sign } from "./check.ts";
import { type Case, checkRates, type Rate, signsOf } from "./rate-check.ts";

/** Trial and error is how an agent works, so a steady share has to be high to matter. */
const RULE = { rise: 0.15, level: 0.4, fadesFrom: 0.55 };
/** A tool that fails less than once in this many episodes, such as one whose name the model made up, is no finding. */
const RARE = 20;

export const toolErrors: Check = ({ episodes, alpha }) => {
  if (lackSignals(episodes)) return NO_SIGNALS;
  const byTool = new Map<string, Case[]>();
  const together: Case[] = [];
  for (const episode of episodes) {
    if (episode.tools.length > 0) together.push(caseOf(episode, episode.tools));
    for (const use of episode.tools) entry(byTool, use.name, () => []).push(caseOf(episode, [use]));
  }
  if (together.length === 0) return { detail: "no tool call was answered" };

  const { detail, signs } = checkRates([rateOf(together)], alpha);
  if (!signs) return { detail };
  const matters = ({ steps, figures }: Sign) =>
    (figures[0]?.count ?? 0) * RARE >= episodes.filter(({ step }) => !steps || isWithin(step, steps)).length;
  const failing = [...byTool].filter(([, cases]) => cases.filter(({ count }) => count > 0).length > 1);
  const named = failing
    .flatMap(([name, cases]) => signsOf(rateOf(cases, name), alpha / failing.length))
    .filter(matters);
  return {
    detail: `${detail}, to ${format.plural(byTool.size, "tool")}`,
    signs: named.length > 0 ? named : signs.filter(matters),
  };
};

function caseOf({ id, step, cluster }: Observation, uses: readonly ToolUse[]): Case {
  const count = uses.reduce((sum, { errors }) => sum + errors, 0);
  const of = uses.reduce((sum, { calls }) => sum + calls, 0);
  return { id, step, cluster, count, of, severity: count, cause: uses.find(({ cause }) => cause)?.cause };
}

function rateOf(cases: readonly Case[], tool?: string): Rate {
  return {
    cases,
    rule: RULE,
    unit: "call",
    predicate: `got an error from ${tool === undefined ? "a tool" : `"${tool}"`}`,
    meaning: "that a tool is broken, or that the model misuses it",
    subject: tool,
  };
}
