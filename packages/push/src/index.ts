/**
 * Delivers saved and growing runs to sinks, once and whole.
 *
 * @example
 * ```ts
 * const [result] = await push("outputs/my-eval", { sinks: ["@episodekit/sink-platform"] });
 * const { exitCode } = await watch("outputs", ["uv", "run", "rl"], { sinks: ["@episodekit/sink-platform"] });
 * ```
 * @packageDocumentation
 */
export { PushConfigError } from "./errors.ts";
export { push, pushPending } from "./push.ts";
export { defaultStateFolder } from "./state.ts";
export type {
  Alert,
  DeliveryOptions,
  PushOptions,
  PushProgress,
  PushResult,
  PushWarning,
  WatchOptions,
  WatchResult,
} from "./types.ts";
export { watch } from "./watch/watch.ts";
