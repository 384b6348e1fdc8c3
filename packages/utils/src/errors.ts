/**
 * The text of whatever was thrown, followed by its `cause` unless the text already quotes that. It never throws
 * itself, even for a value that cannot be made a string.
 */
export function errorMessage(thrown: unknown): string {
  try {
    const { message, cause }: { message?: unknown; cause?: { message?: unknown } } = Object(thrown);
    const text = String(message || thrown);
    // Node's `fetch` says only "fetch failed", and leaves the reason in `cause`.
    return typeof cause?.message === "string" && !text.includes(cause.message) ? `${text} (${cause.message})` : text;
  } catch {
    return "an unprintable error";
  }
}

/** The `code` of a thrown value, such as `ENOENT`. */
export const errorCode = (thrown: unknown) => (thrown as { code?: string } | undefined)?.code;
