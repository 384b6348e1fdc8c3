import { type Compared, type ComparisonAnswer, OUTCOMES, type TaskPage } from "../api.ts";
import { choice, pageOf, type Query } from "./query.ts";

const MAX_TASKS = 100;

/** The first and the last `count` items. */
export const ends = <Item>(items: readonly Item[], count: number) =>
  items.filter((_, index) => index < count || index >= items.length - count);

/** A comparison with its lists cut short, and the page of its tasks that the query asks for. */
export function comparisonAnswer({ comparison, cautions }: Compared, query: Query): ComparisonAnswer {
  const { pairs, only_in_a, only_in_b } = comparison;
  const paired = (sign?: number) =>
    pairs.flatMap((pair) =>
      sign === undefined || Math.sign(pair.difference) === sign ? { ...pair, task: pair.a } : [],
    );
  // Each list starts with the tasks that differ most.
  const lists: Record<(typeof OUTCOMES)[number], () => TaskPage["rows"]> = {
    paired: () => paired().reverse(),
    won: () => paired(1).reverse(),
    tied: () => paired(0),
    lost: () => paired(-1),
    "only-a": () => only_in_a.map((task) => ({ task, a: task })),
    "only-b": () => only_in_b.map((task) => ({ task, b: task })),
  };
  const rows = lists[choice(query, "outcome", OUTCOMES) ?? "paired"]();
  const page = pageOf(query, rows.length);
  return {
    comparison: {
      ...comparison,
      pairs: ends(pairs, MAX_TASKS),
      only_in_a: only_in_a.slice(0, MAX_TASKS),
      only_in_b: only_in_b.slice(0, MAX_TASKS),
    },
    unpaired: { a: only_in_a.length, b: only_in_b.length },
    cautions,
    tasks: { ...page, rows: rows.slice(page.offset, page.offset + page.pageSize) },
  };
}
