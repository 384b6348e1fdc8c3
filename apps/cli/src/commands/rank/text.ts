import type { RankAnswer, RankRow } from "@episodekit/dataset";
import { printable } from "@episodekit/sink";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { cappedTable } from "../../capped-table.ts";
import { fit, header, paint } from "../../layout.ts";

const { count, number, plural, signed } = format;

const NAME_WIDTH = 60;
const ENV_WIDTH = 16;
const MAX_ENVS = 8;
const MAX_ROWS = 200;

const dim = (text: string) => paint("dim", text);

export function describeRanks({ by, rows, envs, shared_tasks, warnings }: RankAnswer): string[] {
  if (rows.length === 0) return ["No episode matches."];
  const shown = envs.slice(0, MAX_ENVS);
  const cells = (row: RankRow) => {
    // A figure that has no part in the ranks is in brackets.
    const figure = (value: number | null | undefined, counts: boolean) =>
      value == null ? "-" : counts && row.rank !== null ? number(value) : dim(`(${number(value)})`);
    const ofEnv = (name: string) => (Object.hasOwn(row.envs, name) ? row.envs[name] : null);
    return [
      count(row.rank),
      fit(row.name, NAME_WIDTH),
      paint("bold", figure(row.reward, true)),
      row.interval ? wording.interval(row.interval) : "-",
      row.difference_interval
        ? `${signed(row.difference)} ${dim(`(${wording.interval(row.difference_interval, signed)})`)}`
        : "",
      ...shown.map((env) => figure(ofEnv(env.name), env.shared_tasks > 0)),
      count(row.missing_tasks),
      format.share(row.failed / row.episodes),
      row.date?.slice(0, 10) ?? "-",
    ];
  };
  const names = ["rank", printable(by), "reward", "95% interval", "against the best"];
  const heading = header(...names, ...shown.map(({ name }) => fit(name, ENV_WIDTH)), "missing", "failed", "date");
  const counted = envs.filter((env) => env.shared_tasks > 0).length;
  const notes = [
    shared_tasks > 0 &&
      `Rewards are over ${plural(shared_tasks, "shared task")}${counted > 1 ? `, and ${counted} environments weigh the same` : ""}. Rows that are too close to tell apart share a rank.`,
    (counted < envs.length || rows.some((row) => row.rank === null && row.reward !== null)) &&
      "A reward in brackets is over the row's own tasks, and is in no rank.",
    envs.length > shown.length && `--json has ${plural(envs.length - shown.length, "more environment")}.`,
  ];
  return [
    ...cappedTable(rows, { heading, align: "rlrll", most: MAX_ROWS, noun: "row" }, cells),
    "",
    ...notes.flatMap((note) => (note ? dim(note) : [])),
    ...warnings.map((warning) => paint("yellow", printable(warning))),
  ];
}
