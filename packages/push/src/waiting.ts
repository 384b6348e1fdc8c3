import { setTimeout } from "node:timers/promises";
import pTimeout from "p-timeout";

/** Resolves after `ms`, or as soon as `signal` aborts. */
export const pause = (ms: number, signal: AbortSignal) => setTimeout(ms, undefined, { signal }).catch(() => {});

/** The promise's value, or undefined as soon as `signal` aborts. */
export async function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  promise.catch(() => {});
  return pTimeout(promise, { milliseconds: Number.POSITIVE_INFINITY, signal }).catch((error) => {
    if (!signal.aborted) throw error;
    return undefined;
  });
}

/** Aborts when any of these does. */
export const anyOf = (...signals: (AbortSignal | undefined)[]) =>
  AbortSignal.any(signals.filter((signal) => signal !== undefined));
