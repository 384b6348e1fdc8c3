import type { EpisodeSignals } from "../diagnose/signals/signals.ts";
import type { EpisodeDigest } from "../digest/digest.ts";

/** A fold whose result may be asked for at any time. `position` is the episode's place in its run. */
export interface BrowseFold<Value> {
  add(digest: EpisodeDigest, position: number, signals?: EpisodeSignals): unknown;
  result(): Value;
}
