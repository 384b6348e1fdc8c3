// What episodekit's own packages share, mostly to show figures to a person. Users have no need of it.

export { type BreakdownRow, breakdown, isNumerous, lowest } from "./browse/breakdown.ts";
export { type StepCurves, type StepPoint, stepCurves } from "./browse/curves.ts";
export type { BrowseFold } from "./browse/fold.ts";
export { groupMembers, ordered, SORT_KEYS } from "./browse/order.ts";
export { unreadParts } from "./classic.ts";
export { diagnosisWording } from "./diagnose/wording.ts";
export { withAgents } from "./digest/totals.ts";
export { compareValues, fieldOf, holdsFields, isDataField } from "./fields.ts";
export { FieldCheck } from "./filter/field-check.ts";
export { conditionFields, filtersByReward } from "./filter/filter.ts";
export { excerptAround, isIdOrStart, textFinder, textPattern } from "./filter/text.ts";
export { DEFAULT_MAX_OFF_POLICY_STEPS, maxOffPolicySteps, staleness } from "./placement.ts";
export { format } from "./present/format.ts";
export { wording } from "./present/wording.ts";
export { advantageOf } from "./reward.ts";
export { attemptsKey } from "./stats/grouping.ts";
export { TaskOutcomes } from "./stats/task-outcomes.ts";
export { groupOf } from "./stats/task-table.ts";
export { toolRequests } from "./tool-requests.ts";
export { billedTokens, promptSize } from "./usage.ts";
