import { type EpisodeFilter, episodeFilter, parseSteps, type RulesOptions, type RunName } from "@episodekit/aggregates";
import { conditionFields, fieldOf } from "@episodekit/aggregates/tables";
import type { EpisodeItem } from "@episodekit/reader";
import { errorMessage } from "@episodekit/utils";
import { UsageError } from "./usage-error.ts";

/** The command's filters. An episode must meet every one that is given. */
export interface Filter extends Omit<EpisodeFilter, "steps"> {
  /** True keeps the episodes that did not fail. */
  readonly ok?: boolean | undefined;
  /** Ranges, or text such as `5,10..20,100..`. */
  readonly steps?: EpisodeFilter["steps"] | string;
}

/** The filters among a question's options, checked. Undefined if they keep everything. */
export function filterOf(options: Filter): EpisodeFilter | undefined {
  const { ok, truncated, dropped, minReward, maxReward, agents, envs, kind, tasks, error, cause, text } = options;
  const where = options.where?.length === 0 ? undefined : options.where;
  if (minReward !== undefined && maxReward !== undefined && minReward > maxReward) {
    throw new UsageError(`No reward is at least ${minReward} and at most ${maxReward}.`);
  }
  fieldsOf({ where });
  const failed = ok ? false : options.failed;
  const steps = checked(() => (typeof options.steps === "string" ? parseSteps(options.steps) : options.steps));
  const filter = {
    failed,
    truncated,
    dropped,
    minReward,
    maxReward,
    agents,
    envs,
    steps,
    kind,
    tasks,
    error,
    cause,
    text,
    where,
  };
  return Object.values(filter).some((value) => value !== undefined) ? filter : undefined;
}

/**
 * The filters as a predicate on a reader's items, or undefined if they keep everything. Throws a `UsageError` if
 * they make no sense.
 */
export function itemFilter(
  options: Filter & RulesOptions,
): ((item: Pick<EpisodeItem, "episode" | "kind" | "step">, run?: RunName) => boolean) | undefined {
  const filter = filterOf(options);
  const wanted = filter && episodeFilter(filter, options);
  return wanted && ((item, run) => wanted(item.episode, item, run));
}

/** The fields that a question names, in its conditions and beside them. Throws a `UsageError` if one is no field. */
export function fieldsOf({
  where,
  fields = [],
}: Pick<Filter, "where"> & { fields?: readonly string[] | undefined }): string[] {
  return checked(() => [...new Set([...conditionFields({ where }), ...fields.filter(fieldOf)])].sort());
}

function checked<Value>(parse: () => Value): Value {
  try {
    return parse();
  } catch (cause) {
    throw new UsageError(errorMessage(cause), { cause });
  }
}
