import type { Run } from "@episodekit/sink";
import { isRecord } from "@episodekit/utils";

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
  const fallback = train?.group_size ?? configuredCount(run, "group_size");
  const sources = [train?.source ?? train?.env ?? []].flat();
  const sizes = (sources.length > 0 ? sources : [{}]).map((it) => Object(it).group_size ?? fallback).filter(isCount);
  return configuredCount(run, "rollouts_per_example") ?? (sizes.length > 0 ? Math.max(...sizes) : undefined);
}

/** The hub knows a run by its tasksets, and an episode's `env.id` may be `<env>+<taskset>`. */
export const tasksetsOf = (run: Run) => [
  ...new Set(run.environments.map((id) => id.slice(id.indexOf("+") + 1)).filter(Boolean)),
];
