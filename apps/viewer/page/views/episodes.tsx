import { format, wording } from "@episodekit/aggregates/internal";
import { useEffect, useRef } from "preact/hooks";
import type { Row, RowPage, RunStatus } from "../../src/api.ts";
import { type Address, FILTERS, link, pick } from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { type Column, Status, Table } from "../parts/blocks.tsx";
import { useApi } from "../use-api.ts";
import { useKeys } from "../use-keys.ts";

interface Props {
  address: Address;
  status: RunStatus;
  /** The episode that was just open. Its row takes the focus, so that reading goes on from there. */
  cameFrom: string | undefined;
}

export function Episodes({ address, status, cameFrom }: Props) {
  const asked = useApi("rows", pick(address, ["run", ...FILTERS, "sort", "order", "page"]));
  const left = useRef<HTMLAnchorElement>(null);
  useEffect(() => left.current?.focus(), [asked.data !== undefined]);
  useKeys({ j: () => moveFocus(1), k: () => moveFocus(-1) });

  /** A heading that sorts by its column, and on a second click turns the order round. */
  function sortable(name: string, sort: string | undefined, cell: Column<Row>["cell"]): Column<Row> {
    const sorted = address.sort !== sort ? undefined : address.order === "desc" ? "descending" : "ascending";
    const href = link({ sort, order: sorted === "ascending" ? "desc" : undefined, page: undefined });
    return { name, kind: sort ? "number" : undefined, sorted, heading: <a href={href}>{name}</a>, cell };
  }

  const columns = (rows: readonly Row[]): (Column<Row> | false | undefined)[] => [
    sortable("Episode", undefined, ({ id, ref }) => (
      <a ref={ref === cameFrom ? left : undefined} class="row-link mono" href={link({ episode: ref })}>
        {wording.shortId(id)}
      </a>
    )),
    status.hasSteps && sortable("Step", "step", ({ kind, step }) => `${kind === "eval" ? "eval " : ""}${step ?? "-"}`),
    status.envs.length > 1 && { name: "Environment", cell: (row) => row.env },
    { name: "Task", cell: (row) => row.task ?? "-" },
    { name: "Status", cell: (row) => <Status of={row} /> },
    sortable("Reward", "reward", (row) => format.number(row.reward)),
    { name: "Prompt", kind: "fill", cell: (row) => <span class="muted">{row.prompt}</span> },
    {
      name: "Reply or error",
      kind: "fill",
      cell: ({ failure, reply }) =>
        failure ? <span class="bad">{`${failure.type}: ${failure.message}`}</span> : reply,
    },
    sortable("Turns", "turns", (row) => format.count(row.turns)),
    sortable("Tokens", "totalTokens", (row) => format.count(row.totalTokens)),
    (address.sort === "cost" || rows.some((row) => row.cost !== null)) &&
      sortable("Cost", "cost", (row) => format.cost(row.cost)),
    sortable("Time", "seconds", (row) => format.seconds(row.seconds)),
  ];

  return (
    <Answer of={asked}>
      {(page) =>
        page.rows.length === 0 ? (
          <Empty>{page.busy ? "Searching…" : "No episode matches."}</Empty>
        ) : (
          <section class="card episodes" aria-label="Episodes">
            <Pager page={page} />
            <Table items={page.rows} keyOf={(row) => row.ref} columns={columns(page.rows)} />
            {page.matched > page.pageSize && <Pager page={page} />}
          </section>
        )
      }
    </Answer>
  );
}

function moveFocus(distance: number): void {
  const links = [...document.querySelectorAll<HTMLElement>(".row-link")];
  const at = links.indexOf(document.activeElement as HTMLElement);
  links[at < 0 ? 0 : at + distance]?.focus();
}

function Pager({ page: { offset, pageSize, rows, matched, busy } }: { page: RowPage }) {
  const page = offset / pageSize + 1;
  const to = (name: string, other: number, exists: boolean) =>
    exists ? <a href={link({ page: String(other) })}>{name}</a> : <span class="muted">{name}</span>;
  return (
    <div class="bar">
      <span class="muted grow">
        {format.count(offset + 1)} to {format.count(offset + rows.length)} of {format.plural(matched, "episode")}
        {busy && " so far"}
      </span>
      {matched > pageSize && [to("Previous", page - 1, offset > 0), to("Next", page + 1, offset + pageSize < matched)]}
    </div>
  );
}
