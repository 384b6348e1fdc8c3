/**
 * Episodes as OpenTelemetry GenAI spans, for a sink whose destination takes those.
 *
 * @module
 */
export { shorten } from "./content.ts";
export { type SpanSettings, spanOptions, spanProjector } from "./projector.ts";
export { type Attributes, type Span, shortHash } from "./span.ts";
