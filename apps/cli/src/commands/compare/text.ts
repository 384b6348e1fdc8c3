import type { Comparison, TaskPair, TaskResult } from "@episodekit/aggregates";
import type { CompareAnswer, CompareQuestion } from "@episodekit/dataset";
import type { SavedRun } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { cappedTable } from "../../capped-table.ts";
import { describeRun, fit, header, paint, screenWidth, section, table } from "../../layout.ts";

const { count, number, signed } = format;

const MAX_TASKS = 10;
const MAX_COMPONENTS = 20;
const LABEL_WIDTH = 36;

export function describeComparison(
  comparison: CompareAnswer,
  a: readonly SavedRun[],
  b: readonly SavedRun[],
  { stepsA, stepsB }: CompareQuestion,
): string[] {
  const { pairs, only_in_a, only_in_b, test } = comparison;
  const range = (steps: CompareQuestion["stepsA"]) => (typeof steps === "string" ? `, steps ${printable(steps)}` : "");
  return [
    ...a.map((run) => `A  ${describeRun(run)}${range(stepsA)}`),
    ...b.map((run) => `B  ${describeRun(run)}${range(stepsB)}`),
    "",
    paint("bold", wording.verdict(comparison)),
    ...comparison.warnings.map((warning) => paint("yellow", printable(warning))),
    ...(comparison.mean_difference === null ? [] : ["", ...figures(comparison)]),
    ...section(`Rewards and metrics ${paint("dim", "(before weighting)")}`, components(comparison)),
    ...section("B won", pairTable(pairs.filter((pair) => pair.difference > 0).reverse())),
    ...section("B lost", pairTable(pairs.filter((pair) => pair.difference < 0))),
    ...section("Only in A", test === "paired" ? loneTable(only_in_a) : []),
    ...section("Only in B", test === "paired" ? loneTable(only_in_b) : []),
  ];
}

function figures(comparison: Comparison): string[] {
  const { confidence_interval: interval, p_value: p, pairs, won, lost, tied } = comparison;
  const paired = comparison.test === "paired";
  const test = [
    interval && `${format.share(comparison.confidence)} interval ${wording.interval(interval, signed)}`,
    p !== null && `p = ${format.short(p)}`,
  ];
  const failed = (side: "a" | "b") => {
    const tasks = paired ? pairs.map((pair) => pair[side]) : comparison[`only_in_${side}`];
    const total = (name: "failed" | "episodes") => count(tasks.reduce((sum, task) => sum + task[name], 0));
    return `${total("failed")} of ${total("episodes")}`;
  };
  const rows = [
    ["B minus A", `${paint("bold", signed(comparison.mean_difference))}  ${test.filter(Boolean).join(", ")}`],
    ["Mean reward", `A ${number(comparison.mean_a)}, B ${number(comparison.mean_b)}`],
    paired
      ? ["Paired", `${wording.pairing(comparison)}: B won ${count(won)}, lost ${count(lost)}, tied ${count(tied)}`]
      : ["Tasks", wording.pairing(comparison)],
    ["Failed", `A ${failed("a")}, B ${failed("b")} episodes, which count in the means`],
  ];
  return table(rows, "ll");
}

/** A lone reward is the total again. */
function components({ components: all, test }: Comparison): string[] {
  const lone = all.filter(({ kind }) => kind === "reward").length === 1;
  const compared = all.filter(({ kind, mean_difference }) => mean_difference !== null && !(lone && kind === "reward"));
  const heading = header("name", "", "A", "B", "B - A", "interval", "p", "tasks");
  const layout = { heading, align: "ll", most: MAX_COMPONENTS, noun: "name" };
  return cappedTable(compared, layout, ({ name, kind, penalty, tasks, confidence_interval: interval, ...figure }) => [
    fit(name, LABEL_WIDTH),
    paint("dim", penalty ? "penalty" : kind),
    number(figure.mean_a),
    number(figure.mean_b),
    signed(figure.mean_difference),
    interval ? wording.interval(interval, signed) : "-",
    format.short(figure.p_value),
    test === "paired" ? count(tasks.a) : `${count(tasks.a)} and ${count(tasks.b)}`,
  ]);
}

const prompt = (task: TaskResult) => paint("dim", fit(task.prompt, Math.max(20, screenWidth() - LABEL_WIDTH - 32)));

function firstRows<Item>(items: readonly Item[], names: string[], align: string, row: (item: Item) => string[]) {
  return cappedTable(items, { heading: header(...names), align, most: MAX_TASKS, noun: "task" }, row);
}

function pairTable(pairs: readonly TaskPair[]): string[] {
  return firstRows(pairs, ["task", "A", "B", "B - A", "prompt"], "lrrrl", ({ a, b, difference }) => [
    fit(a.label, LABEL_WIDTH),
    number(a.reward),
    number(b.reward),
    paint(difference > 0 ? "green" : "red", signed(difference)),
    prompt(a),
  ]);
}

function loneTable(tasks: readonly TaskResult[]): string[] {
  return firstRows(tasks, ["task", "reward", "prompt"], "lrl", (task) => [
    fit(task.label, LABEL_WIDTH),
    number(task.reward),
    prompt(task),
  ]);
}
