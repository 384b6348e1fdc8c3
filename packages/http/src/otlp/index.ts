/**
 * OTLP over HTTP, for a sink whose destination takes spans.
 *
 * @module
 */
export type { Protocol } from "./encoding.ts";
export { type ExporterOptions, SpanExporter } from "./exporter.ts";
