import type { Cursor } from "./cursor.ts";

/** What one decoding needs besides its position. */
export interface Pass {
  readonly cursor: Cursor;
  /** False only checks values, and makes none. */
  build: boolean;
  /** Whether an undeclared field has been met. Only then can the record be of an older shape that a default would hide. */
  mayBeOlder: boolean;
  /** Refinements, and the defaults of a record that may be older. They run after the adapters have seen the record. */
  readonly finishers: (() => void)[];
}

/** Checks the value at the cursor and moves past it, or throws `SURPRISE`. It returns the value if the pass builds. */
export type Decoder = (pass: Pass) => unknown;

export function startPass(cursor: Cursor): Pass {
  return { cursor, build: true, mayBeOlder: false, finishers: [] };
}

export function finish({ finishers }: Pass): void {
  for (const finisher of finishers) finisher();
}
