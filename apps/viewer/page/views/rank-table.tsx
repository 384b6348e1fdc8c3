import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import type { ComponentChildren } from "preact";
import type { Ranking, RankingRow, RunName } from "../../src/api.ts";
import { type Address, link, toRun } from "../address.ts";
import { type Column, Table } from "../parts/blocks.tsx";

const { count, number, share, short, signed } = format;

const UNITS = ["B", "kB", "MB", "GB", "TB"];
/** With more environments than this, only those that count in the ranks get a column. */
const MAX_ENVS = 8;

/** A row of the table. A run has no figures until it has been read, or if it has no episode. */
export interface Standing {
  readonly name: string;
  readonly runs: readonly RunName[];
  readonly figures?: RankingRow;
}

type Value = string | number | null | undefined;

interface Sortable extends Omit<Column<Standing>, "cell"> {
  /** What the address calls it, if not its name. */
  readonly id?: string;
  value(row: Standing): Value;
  cell?(row: Standing): ComponentChildren;
}

function size(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(bytes || 1) / 3));
  return `${short(bytes / 1000 ** power)} ${UNITS[power]}`;
}

const collator = new Intl.Collator("en", { numeric: true });
const dates = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" });

function columnsOf(ranking: Ranking | undefined): Sortable[] {
  const text = (name: string, of: (run: RunName) => Value | readonly string[]): Sortable => ({
    name,
    value: ({ runs }) => [...new Set(runs.flatMap((run) => of(run) ?? []))].join(", ") || null,
  });
  const numbers = (name: string, value: (row: Standing) => number | null | undefined, write = number): Sortable => ({
    name,
    kind: "number",
    value,
    cell: (row) => write(value(row)),
  });
  // A reward that has no part in the ranks stands in brackets.
  const reward = (name: string, value: (row: Standing) => number | null | undefined, counts = true): Sortable => ({
    ...numbers(name, value),
    cell: (row) =>
      value(row) == null || (counts && row.figures?.rank != null) ? (
        number(value(row))
      ) : (
        <span class="muted">({number(value(row))})</span>
      ),
  });
  const envs = ranking?.envs ?? [];
  const envColumns = envs
    .filter(({ shared_tasks }) => envs.length > 1 && (envs.length <= MAX_ENVS || shared_tasks > 0))
    .map(({ name, shared_tasks }) => ({
      ...reward(
        name,
        ({ figures }) => (figures && Object.hasOwn(figures.envs, name) ? figures.envs[name] : null),
        shared_tasks > 0,
      ),
      id: `env ${name}`,
    }));
  return [
    numbers("Rank", ({ figures }) => figures?.rank, count),
    {
      name: ranking && ranking.by !== "run" ? ranking.by : "Run",
      value: ({ name }) => name,
      cell: ({ name, runs: [run, other] }) =>
        run && !other ? (
          <a href={link({ ...toRun(run.id), view: undefined, with: undefined })} title={run.path}>
            {name}
          </a>
        ) : (
          name
        ),
    },
    reward("Reward", ({ figures }) => figures?.reward),
    {
      ...numbers("95% interval", ({ figures }) => figures?.interval?.[0]),
      cell: ({ figures }) => <span class="muted">{figures?.interval ? wording.interval(figures.interval) : "-"}</span>,
    },
    {
      ...numbers("Against the best", ({ figures }) => figures?.difference),
      cell: ({ figures }) =>
        figures?.difference_interval && (
          <>
            {signed(figures.difference)}{" "}
            <span class="muted">({wording.interval(figures.difference_interval, signed)})</span>
          </>
        ),
    },
    ...envColumns,
    numbers("Missing tasks", ({ figures }) => figures?.missing_tasks, count),
    numbers("Failed", ({ figures }) => figures && figures.failed / figures.episodes, share),
    {
      name: "Date",
      value: ({ figures }) => figures?.date,
      cell: ({ figures }) => (figures?.date ? dates.format(new Date(figures.date)) : "-"),
    },
    text("Model", (run) => run.model),
    text("Environment", (run) => run.environments),
    text("Kind", (run) => run.kind),
    numbers(
      "Size",
      ({ runs }) => runs.reduce((sum, run) => sum + run.size, 0),
      (bytes) => size(bytes ?? 0),
    ),
    { ...text("Path", (run) => run.path), kind: "fill" },
  ];
}

/** The address's `ranked` names the column to sort by, after a `-` for the highest first. Rows without a value come last. */
export function RankTable({
  standings,
  ranking,
  address,
}: {
  standings: readonly Standing[];
  ranking: Ranking | undefined;
  address: Address;
}) {
  const { ranked = "Rank" } = address;
  const [wanted, descending] = [ranked.replace(/^-/, ""), ranked.startsWith("-")];
  const all = columnsOf(ranking);
  const by = all.find(({ name, id = name }) => id === wanted);
  const items = standings.toSorted((first, second) => {
    const [a, b] = [by?.value(first), by?.value(second)];
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return (descending ? -1 : 1) * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
  const columns = all.map((column): Column<Standing> => {
    const {
      name,
      id = name,
      kind,
      value,
      cell = (row) => <span title={String(value(row) ?? "")}>{value(row) ?? "-"}</span>,
    } = column;
    // The first click brings the highest figure or the latest date to the top.
    const next = column === by ? !descending : (kind === "number" && id !== "Rank") || id === "Date";
    const sorted = column !== by ? undefined : descending ? "descending" : "ascending";
    return { name: id, kind, cell, sorted, heading: <a href={link({ ranked: next ? `-${id}` : id })}>{name}</a> };
  });
  return <Table items={items} keyOf={({ name }) => name} columns={columns} />;
}
