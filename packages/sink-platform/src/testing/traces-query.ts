import type { Request } from "./http.ts";
import type { StoredRow } from "./store.ts";
import type { IndexedTrace } from "./traces-catalog.ts";
import { coded } from "./traces-upload.ts";

/** Tests by query parameter. `context.` stands for every `context.KEY`. */
export type Filters<T> = Readonly<Record<string, (item: T, value: string, name: string) => boolean>>;

type Summarized = { readonly summary: StoredRow };

/** Passes if the summary has the value at this path. */
export const equals =
  (...path: string[]) =>
  ({ summary }: Summarized, value: string) =>
    String(path.reduce<unknown>((parent, key) => Object(parent)[key], summary)) === value;

const createdAt = ({ summary }: Summarized) => Date.parse(`${summary.created_at}`);

export const byTime: Filters<Summarized> = {
  created_after: (item, time) => createdAt(item) >= Date.parse(time),
  created_before: (item, time) => createdAt(item) < Date.parse(time),
};

export const byOrigin: Filters<Summarized> = {
  ...byTime,
  run_id: equals("run_id"),
  upload_id: equals("upload_id"),
  environment_id: equals("environment_id"),
};

export const byStep: Filters<IndexedTrace> = {
  run_step: ({ step }, value) => step === Number(value),
  step_min: ({ step }, value) => step !== null && step >= Number(value),
  step_max: ({ step }, value) => step !== null && step <= Number(value),
};

export const byResult: Filters<IndexedTrace> = {
  reward_min: ({ reward }, value) => reward !== null && reward >= Number(value),
  reward_max: ({ reward }, value) => reward !== null && reward <= Number(value),
  has_error: equals("execution", "has_error"),
};

export const byContext: Filters<IndexedTrace> = {
  "context.": (trace, value, name) => equals("context", name.slice("context.".length))(trace, value),
};

/** The items that pass every filter of the query, where a repeated filter passes any of its values. */
export function filtered<T>({ url }: Request, items: Iterable<T>, filters: Filters<T>, ...others: string[]): T[] {
  const names = [...new Set(url.searchParams.keys())].filter((name) => !["limit", "cursor", ...others].includes(name));
  const tests = names.map((name) => {
    const test = filters[name.replace(/^context\..+/, "context.")];
    if (!test) throw coded(400, "invalid_filter", `Unknown filter ${name}`);
    return (item: T) => url.searchParams.getAll(name).some((value) => test(item, value, name));
  });
  return [...items].filter((item) => tests.every((test) => test(item)));
}

export function page({ url }: Request, rows: readonly unknown[]) {
  const { limit = "20", cursor = "0" } = Object.fromEntries(url.searchParams);
  if (!/^([1-9]\d?|100)$/.test(limit)) throw coded(400, "invalid_filter", "limit is from 1 to 100");
  if (!/^\d+$/.test(cursor)) throw coded(400, "invalid_cursor", "Unknown cursor");
  const end = Number(cursor) + Number(limit);
  return { items: rows.slice(Number(cursor), end), next_cursor: end < rows.length ? `${end}` : null };
}
