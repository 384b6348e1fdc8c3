// Names that the root exported before `@episodekit/schema/internal` existed.
import * as spelling from "./exact/spelling.ts";

/** @deprecated Import it from `@episodekit/schema/internal`. */
export const asFloat = spelling.asFloat;

/** @deprecated Import it from `@episodekit/schema/internal`. */
export const exactMember = spelling.exactMember;

/** @deprecated Import it from `@episodekit/schema/internal`. */
export const writtenKeys = spelling.writtenKeys;

/** @deprecated Import it from `@episodekit/schema/internal`. */
export type SpelledNumber = spelling.SpelledNumber;
