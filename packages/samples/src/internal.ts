// What episodekit's own packages share. Users have no need of it.

export { shorten } from "./spans/content.ts";
export { type EpisodeSpans, episodeSpans, type SpanOptions } from "./spans/episode-spans.ts";
export { ATTR } from "./spans/names.ts";
export { type Attributes, type Span, shortHash } from "./spans/span.ts";
