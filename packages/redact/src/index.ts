/**
 * Takes secrets out of episodes, configs and text.
 * @example
 * ```ts
 * const redactor = createRedactor({ secrets: ["Project Heron"] });
 * const shareable = episodes.map((episode) => redactor.episode(episode));
 * console.log(redactor.report());
 * ```
 * @module
 */

export { findSecrets } from "./configs.ts";
export { createRedactor, type RedactOptions, type Redactor } from "./redactor.ts";
export { addReports, type RedactionKind, type RedactionReport } from "./report.ts";
