import { billedTokens, type FieldName, type GroupFigures } from "@episodekit/aggregates";
import type { StatsAnswer as Report } from "@episodekit/dataset";
import type { SavedRun } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { cappedTable } from "../../capped-table.ts";
import { describeRun, fit, header, paint, screenWidth, section, table } from "../../layout.ts";

const { count, number, plural, share, short, seconds } = format;

const BAR_WIDTH = 32;
const NAME_WIDTH = 40;
const MAX_CAUSES = 10;
const MAX_COMPONENTS = 8;
const MAX_RUNS = 5;
const MAX_RUN_ROWS = 200;
const RUN_WIDTH = 70;
/** Some environments give every row a category of its own. */
const MAX_UNASKED_GROUPS = 30;

const dim = (text: string) => paint("dim", text);

/** The lines of `stats` for a person. A breakdown that was not `asked` for is shown if it has several groups. */
export function describeStats(report: Report, runs: readonly SavedRun[], asked: readonly FieldName[]): string[] {
  const { episodes, traces, tasks, rejected, filtered_out, pass_on, pass_threshold } = report;
  const size = [plural(episodes, "episode"), plural(traces, "trace"), plural(tasks, "task")];
  if (filtered_out > 0) size.push(`${count(filtered_out)} filtered out`);
  if (rejected > 0) size.push(paint("red", `${plural(rejected, "line")} rejected`));
  const unlike = report.unlike_runs.length > 0;
  const title = [
    ...(unlike ? runRows(report.unlike_runs) : runNames(runs)),
    size.join(", "),
    ...report.warnings.map((warning) => paint("yellow", printable(warning))),
  ];
  if (episodes === 0) return title;

  const passOn = pass_on === "reward" ? "a reward" : printable(pass_on);
  const breakdowns = (Object.entries(report.by) as [FieldName, GroupFigures[]][]).filter(
    ([, groups]) => asked.length > 0 || groups.filter((group) => group.key !== null).length > 1,
  );
  return [
    ...title,
    "",
    ...headline(report),
    ...section("Reward of each trace", histogram(report)),
    // The rows above have each run's pass@1, and a mean of pass@k over unlike runs says little.
    ...section(
      `Passing episodes ${dim(`(ok, with ${passOn} of at least ${pass_threshold})`)}`,
      unlike ? [] : passing(report),
    ),
    ...section("Rewards and metrics", scores(report)),
    ...section("Dropped traces", dropReasons(report)),
    ...section("Errors", errors(report)),
    ...section("Tokens, cost and time", spending(report)),
    ...breakdowns.flatMap(([dimension, groups]) => [
      ...section(
        `By ${printable(dimension)}`,
        breakdown(dimension, groups, asked.length > 0 ? groups.length : MAX_UNASKED_GROUPS),
      ),
      ...section(
        `Rewards and metrics by ${printable(dimension)}`,
        asked.length > 0 ? components(dimension, groups, report) : [],
      ),
    ]),
  ];
}

function runNames(runs: readonly SavedRun[]): string[] {
  const more = runs.length > MAX_RUNS ? [`and ${plural(runs.length - MAX_RUNS, "more run")}`] : [];
  return [...runs.slice(0, MAX_RUNS).map(describeRun), ...more];
}

function runRows(runs: readonly GroupFigures[]): string[] {
  return [
    paint("bold", `${count(runs.length)} runs of different models or environments`),
    ...breakdown("run", runs, MAX_RUN_ROWS).map((line) => `  ${line}`),
    dim('  "episodekit rank" compares them on the tasks that they share'),
    "",
    paint("bold", "All runs together"),
  ];
}

function headline(report: Report): string[] {
  const { episodes, traces, scored_traces, reward_standard_error: error, episodes_without_traces: empty } = report;
  const { dropped_traces: dropped, trainable_traces: trainable } = report;
  const over = plural(scored_traces, trainable > 0 && trainable < traces ? "trainable trace" : "trace");
  const unscored = `${count(report.traces_without_reward)} unscored${report.avg_reward === null ? "" : ", as 0"}`;
  const zeros = report.traces_without_reward > 0 ? ` (${unscored})` : "";
  const reward = paint("bold", number(report.avg_reward)) + (error ? ` ± ${number(error)}` : "");
  const clusters = printable(report.cluster_by);
  const interval = report.reward_interval && wording.interval(report.reward_interval);
  const ofAll = (part: number) => `${count(part)} of ${plural(episodes, "episode")}`;
  const stops = Object.entries(report.stop_conditions).map(([name, n]) => `${fit(name, NAME_WIDTH)} ${count(n)}`);
  const rows = [
    ["Reward", reward, dim(`mean of ${over}${zeros}${error ? ` ± standard error by ${clusters}` : ""}`)],
    ...(interval
      ? [
          [
            "Interval",
            interval,
            dim(
              `95%, from ${clusters === "task" ? plural(report.clusters, "task") : `${plural(report.clusters, "cluster")} by ${clusters}`}`,
            ),
          ],
        ]
      : []),
    [
      "Failed",
      paint(report.failed > 0 ? "red" : "green", share(report.avg_error)),
      dim(ofAll(report.failed) + (empty > 0 ? `; ${count(empty)} without a trace, and so not in the mean` : "")),
    ],
    ["Truncated", share(report.avg_truncated), dim(ofAll(report.truncated))],
    ...(dropped > 0
      ? [
          [
            "Dropped",
            paint("magenta", share(report.avg_dropped)),
            dim(`${count(dropped)} of ${plural(traces, "trace")}, which are in no reward figure`),
          ],
        ]
      : []),
  ];
  const lines = table(rows, "lll");
  return stops.length === 0 ? lines : [...lines, `Stopped by ${fit(stops.join(", "), screenWidth() - 11)}`];
}

function histogram({ distributions: { reward } }: Report): string[] {
  if (!reward) return [];
  const tallest = Math.max(...reward.histogram.map((bar) => bar.count));
  const rows = reward.histogram.map((bar) => {
    const blocks = "█".repeat(Math.round((bar.count / tallest) * BAR_WIDTH)) || (bar.count > 0 ? "▏" : "");
    return [format.bar(bar), paint("cyan", blocks), count(bar.count), dim(share(bar.count / reward.count))];
  });
  return table(rows, "rl");
}

function passing(report: Report): string[] {
  const { pass_at_k, pass_hat_k, pass_k_tasks, pass_k_within: within, episodes_without_task: unknown } = report;
  if (Object.keys(pass_at_k).length === 0) return [];
  const rows = Object.keys(pass_at_k).map((k) => [
    k,
    number(pass_at_k[k]),
    number(pass_hat_k[k]),
    count(pass_k_tasks[k]),
  ]);
  const notes = [wording.tasksSolved(report)];
  if (within === "group") notes.unshift("Attempts are drawn within each group, so that policies are not mixed");
  if (unknown > 0) notes.push(`Left out, since they name no task: ${plural(unknown, "episode")}`);
  return [...table([header("k", "pass@k", "pass^k", `${within}s`), ...rows], ""), ...notes];
}

function scores({ rewards, metrics }: Report): string[] {
  const rows = Object.entries({ reward: rewards, metric: metrics }).flatMap(([kind, means]) =>
    Object.entries(means).map(([name, { mean, traces }]) => [
      fit(name, NAME_WIDTH),
      dim(kind),
      number(mean),
      count(traces),
    ]),
  );
  return rows.length === 0 ? [] : table([header("name", "", "mean", "traces"), ...rows], "ll");
}

function dropReasons({ dropped_reasons, traces }: Report): string[] {
  const layout = { heading: header("traces", "share", "reason"), align: "rrl", most: MAX_CAUSES, noun: "reason" };
  return cappedTable(Object.entries(dropped_reasons), layout, ([reason, dropped]) => [
    count(dropped),
    share(dropped / traces),
    fit(reason || "(none given)", Math.max(30, screenWidth() - 20)),
  ]);
}

function errors({ errors: groups }: Report): string[] {
  const heading = header("episodes", "failed", "on", "cause");
  return cappedTable(groups, { heading, align: "rrll", most: MAX_CAUSES, noun: "cause" }, (group) => {
    const cause = fit(`${group.type}: ${group.message}`, Math.max(30, screenWidth() - 42));
    return [count(group.episodes), count(group.failed), dim(wording.errorLevels(group)), cause];
  });
}

function spending(report: Report): string[] {
  const { episodes, traces, usage, extra_usage: judges, traces_with_cost, recorded_cost, wall_seconds } = report;
  const row = (name: string, total: number | null | undefined, write = short, note = "") =>
    total == null ? [] : [[name, write(total), write(total / episodes), dim(note)]];
  const timed = wall_seconds !== null || report.agent_seconds > 0;
  const partly =
    traces_with_cost < traces ? `reported for ${count(traces_with_cost)} of ${plural(traces, "trace")}` : "";
  const rows = [
    header("", "total", "per episode"),
    ...row("Turns", report.num_turns),
    ...row("Input tokens", usage && report.num_input_tokens, short, "each counted once"),
    ...row("Output tokens", usage && report.num_output_tokens),
    ...row("Total tokens", usage && report.num_total_tokens),
    ...row("Billed: prompt", usage?.prompt_tokens, short, "as the provider reported every call"),
    ...row("Billed: cached", usage?.cached_input_tokens),
    ...row("Billed: completion", usage?.completion_tokens),
    ...row("  of it reasoning", usage?.reasoning_tokens),
    ...row("Cost", usage?.cost, format.cost, partly),
    ...row("Judges: tokens", judges && billedTokens(judges), short, "in extra_usage, and in no figure above"),
    ...row("Judges: cost", judges?.cost, format.cost),
    ...(recorded_cost === null
      ? []
      : [["Recorded cost", format.cost(recorded_cost), "", dim("for the whole run, from metadata.json")]]),
    ...(timed ? row("Agent time", report.agent_seconds, seconds) : []),
    ...(timed ? row("  of it model", report.model_seconds, seconds) : []),
    ...(wall_seconds === null ? [] : [["Wall clock", seconds(wall_seconds)]]),
  ];
  return table(rows, "lrrl");
}

function breakdown(dimension: FieldName, groups: readonly GroupFigures[], most: number): string[] {
  const columns = wording.groupColumns(dimension);
  const width = dimension === "run" || dimension.includes("+") ? RUN_WIDTH : NAME_WIDTH;
  const heading = header(printable(dimension), ...columns.map(([name]) => name));
  const layout = { heading, align: "l", most, noun: "group", flag: `--by ${dimension}` };
  return cappedTable(groups, layout, (group) => [fit(group.label, width), ...columns.map(([, cell]) => cell(group))]);
}

/** Each reward before weighting, and each metric. A lone reward is the total again, which the breakdown has. */
function components(dimension: FieldName, groups: readonly GroupFigures[], { rewards }: Report): string[] {
  const named = (kind: "rewards" | "metrics") =>
    [...new Set(groups.flatMap((group) => Object.keys(group[kind])))].map((name) => ({ kind, name }));
  const all = [...(Object.keys(rewards).length > 1 ? named("rewards") : []), ...named("metrics")];
  if (all.length === 0) return [];
  const shown = all.slice(0, MAX_COMPONENTS);
  const cell = (group: GroupFigures, { kind, name }: (typeof all)[number]) => {
    const found = Object.hasOwn(group[kind], name) ? group[kind][name] : undefined;
    return found ? `${number(found.mean)} ${dim(`(${count(found.traces)})`)}` : "-";
  };
  const rows = groups.map((group) => [fit(group.label, NAME_WIDTH), ...shown.map((column) => cell(group, column))]);
  const more = all.length > shown.length ? `; --json has ${count(all.length - shown.length)} more` : "";
  return [
    ...table([header(printable(dimension), ...shown.map(({ name }) => fit(name, NAME_WIDTH))), ...rows], "l"),
    dim(`Means before weighting, and in brackets the traces that have the value${more}`),
  ];
}
