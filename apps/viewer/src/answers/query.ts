import { type EpisodeFilter, parseSteps } from "@episodekit/aggregates";
import { conditionFields } from "@episodekit/aggregates/tables";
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
    tasks: list("task"),
    error: query.error || undefined,
    cause: query.cause || undefined,
    text: query.text || undefined,
    where: conditions(query.where),
  };
}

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

export const metricKeys = (query: Query) => (query.metric ? query.metric.split("\n") : []);

export const PAGE_SIZE = 50;

/** The page that the query asks for, or the last one if there are fewer. */
export function pageOf(query: Query, matched: number): Page {
  const page = Math.min(Math.floor(number(query, "page") ?? 1), Math.ceil(matched / PAGE_SIZE));
  return { matched, offset: (Math.max(1, page) - 1) * PAGE_SIZE, pageSize: PAGE_SIZE };
}
