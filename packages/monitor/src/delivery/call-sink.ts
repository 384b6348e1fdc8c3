import { SinkError } from "@episodekit/sink";
import pTimeout from "p-timeout";
import { timer } from "../waiting.ts";

/** How long a call that was aborted by a stop still has, to say how it ended. */
const GRACE_MS = 200;

/**
 * Calls into a sink, and aborts the call after `timeoutMs`. Even then it waits for the call to settle, since a
 * second attempt beside the first could store everything twice. Only `stop` abandons the call.
 */
export async function callSink<T>(
  call: (signal: AbortSignal) => T | Promise<T>,
  { timeoutMs, stop, onTimeout }: { timeoutMs: number; stop: AbortSignal; onTimeout: (message: string) => void },
): Promise<T> {
  if (stop.aborted) throw new SinkError("retry", "the monitor is closing");
  const controller = new AbortController();
  const timeout = timer(timeoutMs, () => {
    const message = `no answer after ${timeoutMs / 1000} s`;
    controller.abort(new DOMException(message, "TimeoutError"));
    onTimeout(message);
  }).unref();

  const abandon = new AbortController();
  let grace: NodeJS.Timeout | undefined;
  const onStop = () => {
    controller.abort(new DOMException("the monitor is closing", "AbortError"));
    grace = timer(GRACE_MS, () => abandon.abort(controller.signal.reason));
  };
  stop.addEventListener("abort", onStop);
  try {
    return await pTimeout((async () => call(controller.signal))(), { milliseconds: Infinity, signal: abandon.signal });
  } finally {
    clearTimeout(timeout);
    clearTimeout(grace);
    stop.removeEventListener("abort", onStop);
  }
}
