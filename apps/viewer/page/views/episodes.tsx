import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row, RunStatus } from "../../src/api.ts";
import { type Address, FILTERS, go, link, pick, restore } from "../address.ts";
import { fieldNames } from "../field-names.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { type Column, Status, Table } from "../parts/blocks.tsx";
import { Field, Pager } from "../parts/controls.tsx";
import { Marked, Search, withoutColours } from "../parts/text.tsx";
import { markedPattern } from "../texts.ts";
import { useApi } from "../use-api.ts";
import { useQueuedKeys } from "../use-keys.ts";

/** The fields that have a column whether or not the table is sorted by them. */
const COLUMN_FIELDS = ["step", "reward", "turns", "total_tokens", "cost", "seconds"];

const rowLinks = () => [...document.querySelectorAll<HTMLElement>(".row-link")];

interface Props {
  address: Address;
  status: RunStatus;
  /** The episode that was just open. Its row takes the focus, so that reading goes on from there. */
  cameFrom: string | undefined;
}

export function Episodes({ address, status, cameFrom }: Props) {
  const asked = useApi("rows", pick(address, ["run", ...FILTERS, "sort", "order", "page"]));
  const left = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => void scrollTo(0, 0), [address.page]);
  useLayoutEffect(() => left.current?.focus(), [asked.data !== undefined]);

  /** After a key has turned the page, the index of the row that takes the focus. */
  const arriving = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (asked.stale || arriving.current === undefined) return;
    rowLinks().at(arriving.current)?.focus();
    arriving.current = undefined;
  });
  function moveFocus(distance: 1 | -1): void {
    const links = rowLinks();
    const at = links.indexOf(document.activeElement as HTMLElement);
    const next = links[at < 0 ? 0 : at + distance];
    next?.focus();
    if (next || !asked.data) return;
    const { offset, pageSize, matched } = asked.data;
    const start = offset + distance * pageSize;
    if (start < 0 || start >= matched) return;
    arriving.current = distance > 0 ? 0 : -1;
    go({ page: String(start / pageSize + 1) });
  }
  useQueuedKeys(!asked.stale, {
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    Escape: () => address.comparison && go(restore(address.comparison)),
    Enter: () => document.querySelector<HTMLElement>(".row-link:focus")?.click(),
  });

  /** A heading that sorts by its column, and on a second click turns the order round. */
  function sortable(name: string, sort: string | undefined, cell: Column<Row>["cell"]): Column<Row> {
    const sorted = address.sort !== sort ? undefined : address.order === "desc" ? "descending" : "ascending";
    const href = link({ sort, order: sorted === "ascending" ? "desc" : undefined, page: undefined });
    return { name, kind: sort ? "number" : undefined, sorted, heading: <a href={href}>{name}</a>, cell };
  }

  const columns = (rows: readonly Row[]): (Column<Row> | false | undefined)[] => [
    sortable("Episode", undefined, ({ id, ref }) => (
      <a
        ref={ref === cameFrom || wording.shortId(id) === cameFrom ? left : undefined}
        class="row-link mono"
        href={link({ episode: ref })}
      >
        {wording.shortId(id)}
      </a>
    )),
    status.hasSteps && sortable("Step", "step", ({ kind, step }) => `${kind === "eval" ? "eval " : ""}${step ?? "-"}`),
    status.envs.length > 1 && { name: "Environment", cell: (row) => row.env },
    { name: "Task", cell: (row) => row.task ?? "-" },
    { name: "Status", cell: (row) => <Status of={row} /> },
    sortable("Reward", "reward", (row) => format.number(row.reward)),
    { name: "Prompt", kind: "fill", cell: (row) => <span class="muted">{row.prompt}</span> },
    rows.some(({ match }) => match)
      ? {
          name: "Match",
          kind: "fill",
          cell: ({ match }) => (
            <Search.Provider value={markedPattern(address)}>
              <Marked text={match ?? ""} />
            </Search.Provider>
          ),
        }
      : {
          name: "Reply or error",
          kind: "fill",
          cell: ({ failure, reply }) =>
            failure ? (
              <span class="bad">{withoutColours(`${failure.type}: ${failure.message}`)}</span>
            ) : (
              withoutColours(reply)
            ),
        },
    sortable("Turns", "turns", (row) => format.count(row.turns)),
    sortable("Tokens", "total_tokens", (row) => format.count(row.totalTokens)),
    (address.sort === "cost" || rows.some((row) => row.cost !== null)) &&
      sortable("Cost", "cost", (row) => format.cost(row.cost)),
    sortable("Time", "seconds", (row) => format.seconds(row.seconds)),
    address.sort !== undefined &&
      !COLUMN_FIELDS.includes(address.sort) &&
      sortable(address.sort, address.sort, ({ sortValue }) =>
        typeof sortValue === "number" ? format.short(sortValue) : String(sortValue ?? "-"),
      ),
  ];

  const sortField = (
    <Field
      label="Sort by a field"
      offers={fieldNames(status)}
      value={COLUMN_FIELDS.includes(address.sort ?? "") ? undefined : address.sort}
      onChange={(sort) => go({ sort, page: undefined })}
    />
  );
  return (
    <>
      <Answer of={asked}>
        {(page) =>
          page.rows.length === 0 ? (
            <Empty>No episode matches.</Empty>
          ) : (
            <section class="card episodes" aria-label="Episodes">
              <Pager page={page} noun="episode">
                {sortField}
              </Pager>
              <Table items={page.rows} keyOf={(row) => row.ref} columns={columns(page.rows)} />
              {page.matched > page.pageSize && <Pager page={page} noun="episode" />}
            </section>
          )
        }
      </Answer>
      {!asked.data && asked.error && address.sort && <div class="bar">{sortField}</div>}
    </>
  );
}
