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
