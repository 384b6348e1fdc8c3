import type { FailureKind } from "@episodekit/sink";
import { copyError } from "../warning.ts";

export interface Failure {
  readonly kind: FailureKind;
  readonly message: string;
  readonly retryAfterMs: number;
  /** The HTTP status that the kind was read from, if any. */
  readonly status?: unknown;
  readonly cause: Error;
}

const KINDS: readonly unknown[] = ["retry", "ambiguous", "rejected", "fatal"] satisfies FailureKind[];

/** Reads the `kind` of a thrown value. Without a known kind it is `ambiguous`: something may have been stored. */
export function classify(thrown: unknown): Failure {
  const cause = copyError(thrown);
  const { message } = cause;
  try {
    const { kind, retryAfterMs, status } = Object(thrown);
    const wait = Number.isFinite(retryAfterMs) ? retryAfterMs : 0;
    return { kind: KINDS.includes(kind) ? kind : "ambiguous", message, retryAfterMs: wait, status, cause };
  } catch {
    return { kind: "ambiguous", message, retryAfterMs: 0, cause };
  }
}
