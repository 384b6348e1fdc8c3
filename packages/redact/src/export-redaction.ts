import type { RedactOptions } from "./redactor.ts";

export interface ExportRedactionOptions extends Omit<RedactOptions, "hook"> {
  /** Changes nothing, and counts the episodes whose rows hold a credential. */
  readonly checkOnly?: boolean;
}

/**
 * The `redaction` of a dataset's export. Its summary then counts the `episodes` that were changed and each kind of
 * replacement, or with `checkOnly` the `exposed` episodes.
 * @example
 * ```ts
 * const exported = dataset.export({ format: "sft", redaction: exportRedaction() });
 * ```
 */
export function exportRedaction(options: ExportRedactionOptions = {}): { module: string; options: unknown } {
  return { module: new URL("../dist/worker.js", import.meta.url).href, options };
}
