import { format } from "@episodekit/utils";
import { entry } from "../../stats/maps.ts";
import { type Observation, sumOf } from "../observation.ts";
import { isWithin } from "../steps.ts";
import type { Timeline } from "../timeline.ts";
import { type Check, NO_SIGNALS, type Sign } from "./check.ts";
import { type Case, checkRates, type Rate, signsOf } from "./rate-check.ts";

/** Trial and error is how an agent works, so a steady share has to be high to matter. */
const RULE = { rise: 0.15, level: 0.4, fadesFrom: 0.55 };
/** A tool that fails less than once in this many episodes, such as one whose name the model made up, is no finding. */
const RARE = 20;
/** Only the tools that fail most are examined apart. */
const MAX_TOOLS = 16;

export const toolErrors: Check = ({ episodes: { byStep, hasSignals }, alpha }) => {
  if (!hasSignals) return NO_SIGNALS;
  const { detail, signs } = checkRates([rateOf(byStep)], alpha, "no tool call was answered");
  if (!signs) return { detail };

  const tallies = byStep.summarise({ name: "tools", read: tally });
  const failures = new Map<string, { episodes: number }>();
  for (const { value } of tallies) {
    for (const [name, { episodes }] of value.failures)
      entry(failures, name, () => ({ episodes: 0 })).episodes += episodes;
  }
  const matters = ({ steps, figures }: Sign) =>
    (figures[0]?.count ?? 0) * RARE >= sumOf(tallies, ({ step, value }) => (isWithin(step, steps) ? value.size : 0));
  const failing = [...failures]
    .filter(([, { episodes }]) => episodes > 1)
    .sort(([, a], [, b]) => b.episodes - a.episodes)
    .slice(0, MAX_TOOLS);
  const named = failing.flatMap(([name]) => signsOf(rateOf(byStep, name), alpha / failing.length)).filter(matters);
  return {
    detail: `${detail}, to ${format.plural(failures.size, "tool")}`,
    signs: named.length > 0 ? named : signs.filter(matters),
  };
};

/** How many episodes there are, and in how many of them each tool failed. */
function tally(episodes: readonly Observation[]) {
  const failures = new Map<string, { episodes: number }>();
  for (const { tools } of episodes) {
    for (const { name, errors } of tools)
      entry(failures, name, () => ({ episodes: 0 })).episodes += Math.min(1, errors);
  }
  return { size: episodes.length, failures };
}

function rateOf(timeline: Timeline, tool?: string): Rate {
  const usesOf = ({ tools }: Observation) => (tool === undefined ? tools : tools.filter(({ name }) => name === tool));
  const errorsOf = (episode: Observation) => sumOf(usesOf(episode), ({ errors }) => errors);
  const caseOf = (episode: Observation): Case => ({
    episodes: [episode],
    cluster: episode.cluster,
    total: errorsOf(episode),
    of: sumOf(usesOf(episode), ({ calls }) => calls),
    cause: usesOf(episode).find(({ cause }) => cause)?.cause,
  });
  return {
    timeline,
    name: tool === undefined ? "tool errors" : `errors of ${tool}`,
    read: (episodes) => episodes.filter((episode) => usesOf(episode).length > 0).map(caseOf),
    severity: errorsOf,
    rule: RULE,
    unit: "call",
    predicate: `got an error from ${tool === undefined ? "a tool" : `"${tool}"`}`,
    advice:
      "If the calls in these episodes are sound, the tool is at fault: check its service. If not, check how it is described to the model.",
    role: "tool-outage",
    gradualRole: "behaviour",
    subject: tool,
  };
}
