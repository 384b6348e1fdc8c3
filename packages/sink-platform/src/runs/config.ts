import { isRecord } from "@episodekit/schema/internal";
import type { Run } from "@episodekit/sink";

/** A run's config, as the object that the Platform needs it to be. */
export function configOf({ config }: Run): Readonly<Record<string, unknown>> | undefined {
  if (config === undefined || config === null) return undefined;
  return isRecord(config) ? config : { config };
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

/** A value of the config, from each place where prime-rl's files may keep it. */
function configured(run: Run, key: string): unknown[] {
  const config = configOf(run);
  return [config, config?.orchestrator, config?.trainer].map((place) => Object(place)[key]);
}

export const configuredCount = (run: Run, key: string) => configured(run, key).find(isCount);

/** Newer prime-rl has a group size for each source of tasks, and tells the Platform the largest. */
export function groupSizeOf(run: Run): number | undefined {
  const train = configured(run, "train").find(isRecord);
  const sources: unknown[] = Array.isArray(train?.source) && train.source.length > 0 ? train.source : [{}];
  const sizes = sources.map((source) => Object(source).group_size ?? train?.group_size).filter(isCount);
  if (sizes.length > 0) return Math.max(...sizes);
  return configuredCount(run, "rollouts_per_example") ?? configuredCount(run, "group_size");
}

/** The hub knows a run by its tasksets, and an episode's `env.id` may be `<env>+<taskset>`. */
export const tasksetsOf = (run: Run) => [
  ...new Set(run.environments.map((id) => id.slice(id.indexOf("+") + 1)).filter(Boolean)),
];
