/** What one normalization of a value shares. */
export interface Walk {
  /** Whether to freeze the result, and to keep the spelling of every number and not only of a task's. */
  exact: boolean;
  /** Turns false at the first value that does not fit its schema. */
  valid: boolean;
  /** Values of declared fields that are known to be valid and in normal form already. */
  readonly checked?: ReadonlySet<unknown> | undefined;
}

/**
 * Gives the normal form of a raw value. A number with a spelling is returned as a `SpelledNumber`, for its container to
 * put on record. Whether a null is allowed is the container's concern too.
 */
export type Normalizer = (value: unknown, walk: Walk, depth: number) => unknown;
