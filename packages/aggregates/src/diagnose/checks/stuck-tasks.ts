import { format } from "@episodekit/utils";
import { increment } from "../../stats/maps.ts";
import { type Observation, sumOf } from "../observation.ts";
import { groupsOf, rewarded } from "../population.ts";
import { type Check, type Evidence, type Sign, timingFrom } from "./check.ts";
import { commonestCause } from "./rate-check.ts";
import { stuckSlices } from "./stuck-slices.ts";

type Attempts = readonly Observation[];

const MIN_ATTEMPTS = 3;
/** In training a whole group can fail by chance, so a task must fail in this many. */
const MIN_GROUPS = 3;
/** The share of a task's attempts that must give one answer. */
const AGREEING = 0.75;
const MAX_NAMED = 5;

export const stuckTasks: Check = (evidence) => {
  const { size } = evidence.episodes.byTask;
  if (size < 2) return { detail: "there is only one task" };
  const slices = stuckSlices(evidence);
  const told = new Set(slices.flatMap(({ shownBy }) => shownBy));
  const tasks = [...evidence.episodes.byTask.values()].filter((attempts) => !told.has(attempts[0] as Observation));
  return {
    detail: format.plural(size, "task"),
    signs: [...slices, ...alwaysFailing(evidence, tasks), ...againstLabel(evidence, tasks)],
  };
};

function nameTasks(tasks: readonly Attempts[]): string {
  const labels = tasks.slice(0, MAX_NAMED).map(([first]) => first?.task.label);
  const more = tasks.length > MAX_NAMED ? ` and ${format.count(tasks.length - MAX_NAMED)} more` : "";
  return `${tasks.length > 1 ? "tasks" : "task"} ${labels.join(", ")}${more}`;
}

const failures = (attempts: Attempts) => sumOf(attempts, ({ failure }) => Number(failure !== null));

/** The tasks of which every attempt ended in an error. */
function alwaysFailing({ episodes: { byArrival }, alpha }: Evidence, tasks: readonly Attempts[]): Sign[] {
  const failsAlways = (attempts: Attempts) =>
    attempts.length >= MIN_ATTEMPTS && attempts.every(({ failure }) => failure !== null);
  const failing = tasks.filter(failsAlways);
  if (failing.length === 0) return [];
  const others = tasks.filter((attempts) => !failsAlways(attempts));
  const [count, of] = [sumOf(others, failures), sumOf(others, ({ length }) => length)];
  const chanceOf = ({ length }: Attempts) => ((count + 1) / (of + 2)) ** length * tasks.length;
  // An outage also takes whole tasks, but before the model has replied, and more than one.
  const isOwnFault = (attempts: Attempts) =>
    byArrival.hasSteps
      ? groupsOf(attempts).length >= MIN_GROUPS
      : attempts.every(({ called, failure }) => called && failure === attempts[0]?.failure) ||
        (failing.length === 1 && count === 0);
  const broken = failing.filter((attempts) => chanceOf(attempts) <= alpha && isOwnFault(attempts));
  if (broken.length === 0 || broken.length > others.length) return [];

  const shownBy = broken.flat();
  const steps = shownBy.flatMap(({ arrivalStep }) => arrivalStep ?? []).sort((a, b) => a - b);
  const cause = commonestCause(shownBy.map(({ failure }) => ({ cause: failure })));
  return [
    {
      ...timingFrom(steps.length > 0 ? { from: steps[0] as number, to: steps.at(-1) as number } : null),
      message: `All ${format.plural(shownBy.length, "attempt")} at ${nameTasks(broken)} failed, against ${format.share(count / of)} at other tasks, ${cause?.share.count === shownBy.length ? "" : "most often "}with "${cause?.text}".`,
      advice: "The fault follows the task, not the attempt. Mend its data or its grader, or leave it out.",
      role: "broken-tasks",
      subject: nameTasks(broken),
      figures: [
        {
          label: `failed at ${nameTasks(broken)}`,
          value: 1,
          count: shownBy.length,
          of: shownBy.length,
          unit: "episode",
        },
        { label: "failed at other tasks", value: count / of, count, of, unit: "episode" },
      ],
      p_value: chanceOf(broken[0] as Attempts),
      shownBy,
    },
  ];
}

/** The most attempts that give one answer. */
function agreeing(attempts: Attempts): Attempts {
  const counts = new Map<number, number>();
  for (const { answerHash } of attempts) if (answerHash !== null) increment(counts, answerHash);
  const [commonest] = [...counts].sort(([, a], [, b]) => b - a);
  return attempts.filter(({ answerHash }) => answerHash === commonest?.[0]);
}

/** In an evaluation, the tasks at which no attempt passes and most give one answer, as happens if the label is wrong. */
function againstLabel({ episodes: { byArrival, rewards }, alpha }: Evidence, tasks: readonly Attempts[]): Sign[] {
  if (byArrival.hasSteps) return [];
  const scored = tasks.map(rewarded).filter(({ length }) => length > 0);
  const wrongOf = (attempts: Attempts) =>
    attempts.filter(({ reward }) => Number(reward) < (rewards.low + rewards.high) / 2);
  // The tasks that are sometimes passed show how often the model's mistakes agree where the label is right.
  const mistakes = scored
    .flatMap((attempts) => (wrongOf(attempts).length < attempts.length ? [wrongOf(attempts)] : []))
    .filter(({ length }) => length > 0);
  if (mistakes.length === 0) return [];
  const repeats = sumOf(mistakes, (wrong) => Math.max(0, agreeing(wrong).length - 1));
  const agreement = (repeats + 0.5) / (sumOf(mistakes, ({ length }) => length - 1) + 2);
  const wrongShare = sumOf(scored, (attempts) => wrongOf(attempts).length) / sumOf(scored, ({ length }) => length);

  const suspects = scored.flatMap((attempts) => {
    const [same, { length }] = [agreeing(attempts), attempts];
    if (wrongOf(attempts).length < length || same.length < Math.max(MIN_ATTEMPTS, AGREEING * length)) return [];
    let ways = 1;
    for (let chosen = 1; chosen <= length - same.length; chosen++) ways *= (same.length + chosen) / chosen;
    const p = wrongShare ** length * Math.min(1, ways * agreement ** (same.length - 1)) * scored.length;
    return p <= alpha ? { attempts, same, p } : [];
  });
  if (suspects[0] === undefined) return [];
  const named = nameTasks(suspects.map(({ attempts }) => attempts));
  const shownBy = suspects.flatMap(({ same }) => same);
  const [count, of] = [shownBy.length, sumOf(suspects, ({ attempts }) => attempts.length)];
  return [
    {
      ...timingFrom(null),
      message: `No attempt at ${named} passed, yet ${format.count(count)} of ${format.count(of)} agree on ${suspects.length > 1 ? "one answer for each" : "one answer"}.`,
      advice:
        "The label may be wrong, or the grader may refuse a right answer. Compare the answer in these episodes with the task's.",
      role: "stuck-tasks",
      subject: named,
      figures: [{ label: `agree at ${named}`, value: count / of, count, of, unit: "episode" }],
      p_value: suspects[0].p,
      shownBy,
    },
  ];
}
