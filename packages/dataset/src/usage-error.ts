/** A question cannot be answered as it was asked. The message says what to change. */
export class UsageError extends Error {
  override readonly name = "UsageError";
  readonly code = "ERR_EPISODEKIT_USAGE";
}
