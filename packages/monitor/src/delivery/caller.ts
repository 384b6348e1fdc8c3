import { SinkError } from "@episodekit/sink";
import { sleep, timer } from "../waiting.ts";

/** How long a call that was aborted by a stop still has, to say how it ended. */
const GRACE_MS = 200;

/**
 * Calls into a sink, and aborts the call after `timeoutMs`. Even then it waits for the call to settle, since a
 * second attempt beside the first could store everything twice. Only `stop` walks away from it.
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

  const done = new AbortController();
  const abandoned = new Promise<never>((_, reject) => {
    const onStop = async () => {
      controller.abort(new DOMException("the monitor is closing", "AbortError"));
      await sleep({ ms: GRACE_MS, signal: done.signal, keepAlive: true });
      reject(controller.signal.reason);
    };
    stop.addEventListener("abort", onStop, { signal: done.signal });
  });
  try {
    return await Promise.race([(async () => call(controller.signal))(), abandoned]);
  } finally {
    clearTimeout(timeout);
    done.abort();
  }
}
