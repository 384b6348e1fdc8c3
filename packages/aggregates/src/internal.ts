// What episodekit's own packages share, mostly to show figures to a person. Users have no need of it.

export { unreadParts } from "./classic.ts";
export { diagnosisWording } from "./diagnose/wording.ts";
export { staleness } from "./placement.ts";
export { format } from "./present/format.ts";
export { wording } from "./present/wording.ts";
export { advantageOf } from "./reward.ts";
export { toolRequests } from "./tool-requests.ts";
export { billedTokens, promptSize } from "./usage.ts";
