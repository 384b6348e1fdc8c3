// What episodekit's own packages share, mostly to show figures to a person. Users have no need of it.

export { diagnosisWording } from "./diagnose/wording.ts";
export { format } from "./present/format.ts";
export { wording } from "./present/wording.ts";
export { billedTokens } from "./usage.ts";
