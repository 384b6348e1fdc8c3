/**
 * The monitor's redaction, for episodes that leave by another way.
 * @example
 * ```ts
 * const redactor = createRedactor({ secrets: ["Project Heron"] });
 * const shareable = episodes.map((episode) => redactor.episode(episode));
 * console.log(redactor.report());
 * ```
 * @module
 */

export { type ExportRedactionOptions, exportRedaction } from "./export-redaction.ts";
export { findSecrets } from "./known.ts";
export {
  createRedactor,
  createRedactorHolding,
  type RedactionReport,
  type RedactOptions,
  type Redactor,
} from "./redactor.ts";
export type { RedactionKind } from "./spans.ts";
