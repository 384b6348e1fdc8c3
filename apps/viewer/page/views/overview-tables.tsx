import type { ErrorGroup } from "@episodekit/aggregates";
import { combinedFields, fieldOf } from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { BREAKDOWNS, type BreakdownRow, type Overview } from "../../src/api.ts";
import { episodesLink, go, groupLink, link, toTask } from "../address.ts";
import { Card, figure, Table } from "../parts/blocks.tsx";
import { Field, Tabs } from "../parts/controls.tsx";
import { withoutColours } from "../parts/text.tsx";
import { report as savedReport } from "../report.ts";

const { count, number, plural } = format;

const MAX_CAUSES = 12;

export function Errors({ report: { errors } }: Pick<Overview, "report">) {
  if (errors.length === 0) return null;
  const aside =
    errors.length > MAX_CAUSES ? `the first ${MAX_CAUSES} of ${plural(errors.length, "cause")}` : "by cause";
  return (
    <Card title="Errors" aside={aside}>
      <Table<ErrorGroup>
        items={errors.slice(0, MAX_CAUSES)}
        keyOf={(group) => group.cause}
        columns={[
          {
            name: "Type",
            // The row for a type's other messages has no one cause to list.
            cell: ({ cause, ...group }) =>
              cause === group.type ? cause : <a href={episodesLink({ cause })}>{wording.errorName(group)}</a>,
          },
          {
            name: "Message",
            kind: "fill",
            cell: ({ message }) => <span title={withoutColours(message)}>{withoutColours(message)}</span>,
          },
          { name: "On", cell: (group) => <span class="muted">{wording.errorLevels(group)}</span> },
          figure("Episodes", (group) => count(group.episodes)),
          figure("Failed by it", (group) => count(group.failed)),
        ]}
      />
    </Card>
  );
}

/** The link to a row's episodes, if a filter can list just those. */
function linkOf(by: string, { key, env, kind }: BreakdownRow, where: string | undefined): string | undefined {
  if (key === null || key === "") return undefined;
  const value = String(key);
  if (by === "group") return groupLink(value);
  if (by === "task") return episodesLink(toTask(value, env));
  if (by === "step") return episodesLink({ steps: value, kind });
  if (by === "agent" || by === "env" || by === "kind") return episodesLink({ [by]: value });
  if (value.includes('"') || combinedFields(by).length > 1) return undefined;
  const condition = typeof key === "number" || fieldOf(by).type === "boolean" ? `${by}=${value}` : `${by}="${value}"`;
  return episodesLink({ where: where ? `${where}; ${condition}` : condition });
}

/** The choice of what to break a run down by. A report has only the usual breakdowns. */
export function BreakdownChoice({ by, fields }: { by: string; fields: readonly string[] }) {
  const tabs = BREAKDOWNS.map((name) => ({ title: name, href: link({ by: name }), current: name === by }));
  const other = tabs.some(({ current }) => current) ? undefined : by;
  return (
    <div class="bar">
      <Tabs label="Break down by" tabs={tabs} />
      {!savedReport && (
        <Field label="Another field" offers={fields} value={other} onChange={(name) => go({ by: name })} />
      )}
    </div>
  );
}

interface BreakdownProps extends Pick<Overview, "report" | "groups"> {
  fields: readonly string[];
  /** The conditions that apply already. */
  where: string | undefined;
}

export function Breakdown({ report, groups: total, fields, where }: BreakdownProps) {
  const [by, groups] = Object.entries(report.by)[0] as [string, readonly BreakdownRow[]];
  const name = (row: BreakdownRow) => {
    const href = linkOf(by, row, where);
    return href ? <a href={href}>{row.label}</a> : row.label;
  };

  return (
    <Card title={`By ${by}`} aside={<BreakdownChoice by={by} fields={fields} />}>
      <div class="tall">
        <Table<BreakdownRow>
          items={groups}
          keyOf={({ key, kind, env }) => JSON.stringify([key, kind, env])}
          columns={[
            { name: by === "task" || by === "group" ? "Lowest reward first" : "Name", kind: "fill", cell: name },
            ...wording.groupColumns(by).map(([title, cell]) =>
              figure(
                title.replace(/^(?!pass)./, (first) => first.toUpperCase()),
                cell,
              ),
            ),
          ]}
        />
      </div>
      {total > groups.length && (
        <p class="muted">
          The first {groups.length} of {count(total)}. episodekit stats --by {by} prints them all.
        </p>
      )}
    </Card>
  );
}

export function Passing({ report }: Pick<Overview, "report">) {
  return (
    <Card title="Passing episodes" aside={`ok, with a reward of at least ${report.pass_threshold}`}>
      <Table<string>
        items={Object.keys(report.pass_at_k)}
        keyOf={(k) => k}
        columns={[
          { name: "Attempts", kind: "fill", cell: (k) => `k = ${k}` },
          figure("pass@k", (k) => number(report.pass_at_k[k])),
          figure("pass^k", (k) => number(report.pass_hat_k[k])),
          figure(report.pass_k_within === "group" ? "Groups" : "Tasks", (k) => count(report.pass_k_tasks[k])),
        ]}
      />
      <p class="muted">{wording.tasksSolved(report)}</p>
    </Card>
  );
}

export function Scores({ report: { rewards, metrics }, names }: Pick<Overview, "report" | "names">) {
  const items = Object.entries({ reward: rewards, metric: metrics }).flatMap(([kind, means]) =>
    Object.entries(means).map(([name, mean]) => ({ kind, name, ...mean })),
  );
  const some = items.length < names ? `the ${count(items.length)} commonest of ${count(names)}, ` : "";
  return (
    <Card title="Rewards and metrics" aside={`${some}before weighting`}>
      <Table<(typeof items)[number]>
        items={items}
        keyOf={({ kind, name }) => kind + name}
        columns={[
          { name: "Name", kind: "fill", cell: ({ name }) => name },
          { name: "Kind", cell: ({ kind }) => <span class="muted">{kind}</span> },
          figure("Mean", ({ mean }) => number(mean)),
          figure("Traces", ({ traces }) => count(traces)),
        ]}
      />
    </Card>
  );
}
