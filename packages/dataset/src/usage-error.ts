/**
 * A question cannot be answered as it was asked. The message says what to change.
 * @since 1.1.0
 */
export class UsageError extends Error {
  override readonly name = "UsageError";
  readonly code = "ERR_EPISODEKIT_USAGE";
}
