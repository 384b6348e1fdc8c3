import { type EpisodeFilter, parseSteps } from "@episodekit/aggregates";
import { combinedFields, conditionFields, fieldOf } from "@episodekit/aggregates/tables";
import { HTTPException } from "hono/http-exception";
import type { Page } from "../api.ts";

/** A request's parameters, which are those of the page's own address. */
export type Query = Readonly<Record<string, string | undefined>>;

const refuse = (message: string) => new HTTPException(400, { message });

export function choice<const Choice extends string>(query: Query, name: string, choices: readonly Choice[]) {
  const text = query[name];
  if (!text) return undefined;
  const chosen = choices.find((known) => known === text);
  if (chosen === undefined) throw refuse(`"${name}" is one of ${choices.join(", ")}, not "${text}".`);
  return chosen;
}

export function number(query: Query, name: string): number | undefined {
  const text = query[name]?.trim();
  if (!text) return undefined;
  if (!Number.isFinite(Number(text))) throw refuse(`"${text}" is not a number.`);
  return Number(text);
}

/** The name of a field, such as `turns` or `task.level`. A breakdown can join several with `+`. */
export function field(query: Query, name: "sort" | "by"): string | undefined {
  const text = query[name]?.trim();
  if (text) for (const part of name === "by" ? combinedFields(text) : [text]) checked(fieldOf, part);
  return text || undefined;
}

/** The fields that a query sorts or breaks down by. */
export function shownFields(query: Query): string[] {
  const [sort, by] = [field(query, "sort"), field(query, "by")];
  return [...(sort ? [sort] : []), ...(by ? combinedFields(by) : [])];
}

export function parseFilter(query: Query): EpisodeFilter {
  const status = choice(query, "status", ["ok", "failed", "truncated"]);
  const list = (name: string) => (query[name] ? [query[name]] : undefined);
  return {
    failed: status === "failed" ? true : status === "ok" ? false : undefined,
    truncated: status === "truncated" || undefined,
    minReward: number(query, "min"),
    maxReward: number(query, "max"),
    agents: list("agent"),
    envs: list("env"),
    steps: query.steps ? checked(parseSteps, query.steps) : undefined,
    kind: choice(query, "kind", ["train", "eval"]),
    tasks: names(query.task),
    error: query.error || undefined,
    cause: query.cause || undefined,
    text: query.text || undefined,
    where: conditions(query.where),
  };
}

/** Several are joined by commas. A name with a comma in it stands in quotes, in which a quote is written twice. */
function names(text: string | undefined): string[] | undefined {
  const parts = text?.matchAll(/\s*"((?:[^"]|"")*)"\s*(?=,|$)|[^,]+/g) ?? [];
  const all = [...parts].map(([part, quoted]) => quoted?.replaceAll('""', '"') ?? part.trim()).filter(Boolean);
  return all.length > 0 ? all : undefined;
}

/** The Task filter's text for this one task. */
export const oneTask = (key: string) => (/[,"]|^\s|\s$/.test(key) ? `"${key.replaceAll('"', '""')}"` : key);

/** Several are joined by `;`, unless that stands in quotes. */
function conditions(text: string | undefined): string[] | undefined {
  const where = text?.match(/(?:"[^"]*"|[^;])+/g)?.filter((condition) => condition.trim());
  if (where) checked(conditionFields, { where });
  return where;
}

function checked<Input, Value>(parse: (input: Input) => Value, input: Input): Value {
  try {
    return parse(input);
  } catch (error) {
    throw refuse((error as RangeError).message);
  }
}

/** prime-rl's names for what an engineer looks at first, in the order that they are drawn. */
const USUAL_METRICS = [
  "entropy/all/mean",
  "entropy/mean",
  "optim/grad_norm",
  "mismatch_kl/all/mean",
  "mismatch_kl/mean",
  "loss/mean",
  "optim/lr",
];

/** The logged metrics to draw: those that the query names, a line for each, or else the usual ones among `logged`. */
export const metricKeys = ({ metric }: Query, logged: readonly string[]) =>
  metric ? metric.split("\n").filter(Boolean) : USUAL_METRICS.filter((key) => logged.includes(key));

export const PAGE_SIZE = 50;

/** The page that the query asks for, or the last one if there are fewer. */
export function pageOf(query: Query, matched: number): Page {
  const page = Math.min(Math.floor(number(query, "page") ?? 1), Math.ceil(matched / PAGE_SIZE));
  return { matched, offset: (Math.max(1, page) - 1) * PAGE_SIZE, pageSize: PAGE_SIZE };
}
