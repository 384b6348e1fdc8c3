import type { ListRow as Row } from "@episodekit/dataset";
import type { SavedRun } from "@episodekit/reader";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { fit, pad, paint, screenWidth, status } from "../../layout.ts";

interface Column {
  readonly name: string;
  readonly width: number;
  readonly align?: "right";
  cell(row: Row): string;
}

const MAX_ID_WIDTH = 64;
const ENV_WIDTH = 16;

const id = (row: Row) => fit(wording.shortId(row.episode_id), MAX_ID_WIDTH);

/** Null for turns whose usage was not recorded. */
const tokensOf = (row: Row) => (row.usage || row.num_turns === 0 ? row.num_total_tokens : null);

/** Why the episode failed, and why traces of it were dropped. Empty if neither happened. */
function troubleOf({ failure, trace_dropped }: Row): string {
  const reasons = trace_dropped.filter((reason) => reason !== null);
  const share = reasons.length < trace_dropped.length ? ` ${reasons.length} of ${trace_dropped.length} traces` : "";
  const dropped = reasons.length > 0 && `dropped${share}: ${reasons[0]}`;
  return [failure && `${failure.type}: ${failure.message}`, dropped].filter(Boolean).join("; ");
}

function sortColumn(field: string): Column {
  const name = fit(field, 2 * ENV_WIDTH);
  const width = Math.max(name.length, 10);
  const text = (value: Row["sort_value"]) =>
    typeof value === "number" && !Number.isInteger(value) ? format.number(value) : String(value ?? "-");
  return { name, width, align: "right", cell: (row) => fit(text(row.sort_value), width) };
}

/** Lines are printed as they come, so the columns have fixed widths and the first row decides which there are. */
export function chooseLayout(first: Row, runs: readonly SavedRun[], sort: string | undefined) {
  const manyEnvs = new Set(runs.flatMap((run) => run.environments)).size > 1;
  const optional: (Column | false)[] = [
    { name: "episode", width: Math.max(12, id(first).length), cell: id },
    first.step !== null && { name: "step", width: 10, cell: (row) => `${row.kind} ${row.step ?? "-"}` },
    manyEnvs && { name: "env", width: ENV_WIDTH, cell: (row) => fit(row.env_name || row.env_id || "-", ENV_WIDTH) },
    { name: "task", width: 12, cell: (row) => fit(row.task_label ?? "-", 12) },
    { name: "status", width: 9, cell: status },
    { name: "reward", width: 7, align: "right", cell: (row) => format.number(row.reward) },
    { name: "turns", width: 5, align: "right", cell: (row) => format.count(row.num_turns) },
    { name: "tokens", width: 7, align: "right", cell: (row) => format.count(tokensOf(row)) },
  ];
  const columns = optional.filter((column) => column !== false);
  if (sort !== undefined && !columns.some(({ name }) => name === sort)) columns.push(sortColumn(sort));
  const rest = Math.max(24, screenWidth() - columns.reduce((used, { width }) => used + width + 2, 0));
  const line = (cell: (column: Column) => string, last: string) =>
    [...columns.map((column) => pad(cell(column), column.width, column.align)), last].join("  ").trimEnd();

  return {
    heading: paint(
      "dim",
      line((column) => column.name, "error or last reply"),
    ),
    describe(row: Row): string {
      const trouble = troubleOf(row);
      const last = trouble ? fit(trouble, rest) : paint("dim", fit(row.reply ?? "", rest));
      return line((column) => column.cell(row), last);
    },
  };
}
