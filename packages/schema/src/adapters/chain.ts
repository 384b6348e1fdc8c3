import type { RawObject } from "../exact/raw.ts";
import type { Adapter, RecordContext } from "./adapter.ts";
import { bareTrace } from "./bare-trace.ts";
import { envString } from "./env-string.ts";
import { episodeTask } from "./episode-task.ts";
import { flatAgent } from "./flat-agent.ts";
import { harnessTimeout } from "./harness-timeout.ts";
import { nativeWrapper } from "./native-wrapper.ts";
import { networkAccess } from "./network-access.ts";
import { nodeCalls } from "./node-calls.ts";
import { nonFiniteReward } from "./non-finite-reward.ts";
import { plainRewards } from "./plain-rewards.ts";
import { primeRlColumns, primeRlInfo } from "./prime-rl.ts";
import { hostedColumns } from "./rows/hosted-columns.ts";
import { jsonColumns } from "./rows/json-columns.ts";
import { row } from "./rows/row.ts";
import { timingGeneration } from "./timing-generation.ts";
import { traceOk } from "./trace-ok.ts";
import { traceRun } from "./trace-run.ts";
import { traceRuntime } from "./trace-runtime.ts";
import { traceVersion } from "./trace-version.ts";

/** Every step, oldest shape first. Each sees what the ones before it made. */
const CHAIN: readonly Adapter[] = [
  // From a line that is no envelope to one that is.
  jsonColumns,
  nativeWrapper,
  hostedColumns,
  row,
  primeRlColumns,
  primeRlInfo,
  bareTrace,
  // From an early envelope and its traces to the current ones.
  envString,
  traceRun,
  traceOk,
  nodeCalls,
  plainRewards,
  flatAgent,
  traceRuntime,
  networkAccess,
  harnessTimeout,
  traceVersion,
  timingGeneration,
  episodeTask,
  nonFiniteReward,
];

export function needsAdapter(record: RawObject): boolean {
  return CHAIN.some((adapter) => adapter.applies(record));
}

/** What a record needed on its way to the model. */
export interface Origin {
  /** The shape in which the record was written, such as `v0`, `trace-0.2.1` or `episode-0.4.0`. */
  readonly generation: string;
  /** The ids of the adapters that the record needed, in the order in which they ran. */
  readonly adapters: readonly string[];
}

/** The generation of an episode that no adapter has named. Only 0.4.0 and later write these two fields. */
export function modernGeneration(episode: RawObject): string {
  return episode.is_timeout === undefined && episode.num_total_tokens === undefined ? "episode-0.3.1" : "episode-0.4.0";
}

/** Runs each step that applies, and names them. */
export function adapt(original: RawObject, context: RecordContext): { record: RawObject; origin: Origin } {
  let record = original;
  let generation: string | undefined;
  const adapters: string[] = [];
  for (const adapter of CHAIN) {
    if (!adapter.applies(record)) continue;
    generation ??= adapter.generation?.(record);
    record = adapter.upgrade(record, context);
    adapters.push(adapter.id);
  }
  return { record, origin: { generation: generation ?? modernGeneration(record), adapters } };
}
