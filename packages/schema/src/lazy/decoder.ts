import type { Cursor } from "./cursor.ts";

/** What one decoding needs besides its position. */
export interface Pass {
  readonly cursor: Cursor;
  /** False only checks values, and makes none. */
  build: boolean;
  /** Defaults to fill in and refinements to run, innermost first. They wait so that adapters see the record as written. */
  readonly finishers: (() => void)[];
}

/** Checks the value at the cursor and moves past it, or throws `SURPRISE`. It returns the value if the pass builds. */
export type Decoder = (pass: Pass) => unknown;

export function finish({ finishers }: Pass): void {
  for (const finisher of finishers) finisher();
}
