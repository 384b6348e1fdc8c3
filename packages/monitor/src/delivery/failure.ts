import type { FailureKind } from "@episodekit/sink";
import { copyError } from "../warning.ts";

export interface Failure {
  readonly kind: FailureKind;
  readonly message: string;
  readonly retryAfterMs: number;
  readonly cause: Error;
}

const KINDS: readonly unknown[] = ["retry", "ambiguous", "rejected", "fatal"] satisfies FailureKind[];

/** Reads the `kind` of a thrown value. Without a known kind it is `ambiguous`: something may have been stored. */
export function classify(thrown: unknown): Failure {
  const cause = copyError(thrown);
  const { message } = cause;
  try {
    const { kind, retryAfterMs } = Object(thrown);
    const wait = Number.isFinite(retryAfterMs) ? retryAfterMs : 0;
    return { kind: KINDS.includes(kind) ? kind : "ambiguous", message, retryAfterMs: wait, cause };
  } catch {
    return { kind: "ambiguous", message, retryAfterMs: 0, cause };
  }
}

export interface Backoff {
  /** The wait after a first failure, which doubles with each further one. 250 by default. */
  readonly initialMs?: number;
  /** The longest wait, unless the destination asks for more. 30,000 by default. */
  readonly maxMs?: number;
}

/** Between half and all of the doubled wait, so that clients that failed together do not return together. */
export function backoffMs(failures: number, { initialMs = 250, maxMs = 30_000 }: Backoff = {}): number {
  return Math.min(maxMs, initialMs * 2 ** Math.min(failures - 1, 40)) * (0.5 + Math.random() / 2);
}
