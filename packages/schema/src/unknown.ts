/**
 * Whether a value is an object with named members: neither null nor an array.
 * @since 1.1.0
 */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * The text of whatever was thrown. It never throws itself, even for a value that cannot be made a string.
 * @since 1.1.0
 */
export function errorMessage(thrown: unknown): string {
  try {
    return String(thrown instanceof Error ? thrown.message : thrown);
  } catch {
    return "an unprintable error";
  }
}
