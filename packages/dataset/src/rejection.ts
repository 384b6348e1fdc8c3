import type { ProblemItem } from "@episodekit/reader";

/** False for a problem that is only a caution about records that were read. */
export const isRejection = ({ code }: Pick<ProblemItem, "code">) => code !== "ambiguous-tasks";
