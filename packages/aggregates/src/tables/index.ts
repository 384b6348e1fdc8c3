/**
 * Episodes as columns, and the questions that are answered from them. `RunStats`, `TaskScores` and `digestFilter` are
 * thin ways into these.
 *
 * @example
 * ```ts
 * const all = new Selection(new EpisodeTables(episodes.map((episode) => digestEpisode(episode))));
 * const failed = selectionFilter({ failed: true })(all);
 * console.log(statsOf(failed, { by: ["env"] }), sorted(failed, "-turns").rows);
 * ```
 * @module
 */

export { compareSelections } from "../compare/compare-selections.ts";
export { leaderboardOf } from "../compare/leaderboard.ts";
export { findField, taskFieldNames } from "../digest/data-fields.ts";
export { withContext } from "../digest/digest.ts";
export { isMessageField, TEXT_FIELDS } from "../digest/texts.ts";
export { totalsAt } from "../digest/totals.ts";
export { combinedFields, FIELDS, type Field, fieldOf, holdsFields, isDataField, sorted, sortValue } from "../fields.ts";
export { FieldCheck, ownFieldNames } from "../filter/field-check.ts";
export { conditionFields, filtersByReward, selectionFilter } from "../filter/filter.ts";
export { type Search, searcher, searchOf, withoutSearch } from "../filter/search.ts";
export { excerptAround, isIdOrStart, textPattern } from "../filter/text.ts";
export { meanReward } from "../stats/figures.ts";
export { type Group, groupFigures, groupsOf } from "../stats/grouping.ts";
export { statsFields, statsOf } from "../stats/run-stats.ts";
export { attemptsKey, taskCode, taskOutcomes, taskTable } from "../stats/task-table.ts";
export { type Layout, type TableData, Tables, type TablesData } from "./columns.ts";
export { EpisodeTables, numberAt, range } from "./episode-tables.ts";
export { Selection } from "./selection.ts";
