import { printable } from "@episodekit/sink";
import type { DeliveryOptions, PushWarning } from "./types.ts";

const toStderr = ({ message }: PushWarning) => console.warn("episodekit: %s", printable(message, { multiline: true }));

/** What takes a warning. A caller's own that throws must not end the delivery. */
export function warner({ onWarning = toStderr }: Pick<DeliveryOptions, "onWarning">): (warning: PushWarning) => void {
  return (warning) => void (async () => onWarning(warning))().catch(() => {});
}
