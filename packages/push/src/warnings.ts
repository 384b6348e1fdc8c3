import { warnOnStderr } from "@episodekit/monitor/unstable";
import type { DeliveryOptions, PushWarning } from "./types.ts";

/** What takes a warning. A caller's own that throws must not end the delivery. */
export function warner({
  onWarning = warnOnStderr,
}: Pick<DeliveryOptions, "onWarning">): (warning: PushWarning) => void {
  return (warning) => void (async () => onWarning(warning))().catch(() => {});
}
