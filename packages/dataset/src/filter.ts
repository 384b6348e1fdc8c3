import {
  type EpisodeContext,
  type EpisodeFilter,
  episodeFilter,
  loadPatterns,
  parseSteps,
  type RulesOptions,
} from "@episodekit/aggregates";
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
  /** Also takes the episodes that a resume abandoned. Naming the field `attempt` or `superseded` does so too. */
  readonly includeSuperseded?: boolean | undefined;
  /** Takes every copy of an episode, and not only the first. */
  readonly includeDuplicates?: boolean | undefined;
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
): ((item: Pick<EpisodeItem, "episode" | "kind" | "step">, context?: EpisodeContext) => boolean) | undefined {
  const filter = filterOf(options);
  const wanted = filter && episodeFilter(filter, options);
  return wanted && ((item, context) => wanted(item.episode, item, context));
}

/** The fields that a question names, in its conditions and beside them. Throws a `UsageError` if one is no field. */
export function fieldsOf({
  where,
  fields = [],
}: Pick<Filter, "where"> & { fields?: readonly string[] | undefined }): string[] {
  return checked(() => [...new Set([...conditionFields({ where }), ...fields.filter(fieldOf)])].sort());
}

/** Whether a question names a field that depends on the launches of a run's job. */
export const namesLaunches = (question: Parameters<typeof fieldsOf>[0]): boolean =>
  fieldsOf(question).some((name) => name === "attempt" || name === "superseded");

/** Checks the filters, and loads what `=~` needs. Rejects with a `UsageError` if they make no sense. */
export async function prepareFilter(options: Filter): Promise<void> {
  filterOf(options);
  await loadPatterns(options).catch((cause) => {
    throw new UsageError(errorMessage(cause), { cause });
  });
}

function checked<Value>(parse: () => Value): Value {
  try {
    return parse();
  } catch (cause) {
    throw new UsageError(errorMessage(cause), { cause });
  }
}
