import { type EpisodeFilter, parseSteps } from "@episodekit/aggregates";
import { HTTPException } from "hono/http-exception";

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
    steps: steps(query.steps),
    kind: choice(query, "kind", ["train", "eval"]),
    tasks: list("task"),
    error: query.error || undefined,
    text: query.text || undefined,
  };
}

function steps(text: string | undefined) {
  try {
    return text ? parseSteps(text) : undefined;
  } catch (error) {
    throw refuse((error as RangeError).message);
  }
}
