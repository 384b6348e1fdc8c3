import * as internal from "./internal.ts";

/** @deprecated Import it from `@episodekit/aggregates/internal`. */
export const format = internal.format;

/** @deprecated Import it from `@episodekit/aggregates/internal`. */
export const wording = internal.wording;
