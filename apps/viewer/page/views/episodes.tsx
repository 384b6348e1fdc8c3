import { textPattern } from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row, RunStatus } from "../../src/api.ts";
import { type Address, FILTERS, link, pick } from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { type Column, Status, Table } from "../parts/blocks.tsx";
import { Pager } from "../parts/controls.tsx";
import { Marked, Search } from "../parts/text.tsx";
import { useApi } from "../use-api.ts";
import { useQueuedKeys } from "../use-keys.ts";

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
  useQueuedKeys(!asked.stale, {
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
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
    address.text
      ? {
          name: "Match",
          kind: "fill",
          cell: ({ match }) => (
            <Search.Provider value={textPattern(address.text ?? "")}>
              <Marked text={match ?? ""} />
            </Search.Provider>
          ),
        }
      : {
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
          <Empty>No episode matches.</Empty>
        ) : (
          <section class="card episodes" aria-label="Episodes">
            <Pager page={page} noun="episode" />
            <Table items={page.rows} keyOf={(row) => row.ref} columns={columns(page.rows)} />
            {page.matched > page.pageSize && <Pager page={page} noun="episode" />}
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
