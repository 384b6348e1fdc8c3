/**
 * Questions about saved runs, and their exports.
 *
 * @example
 * ```ts
 * const dataset = await openDataset("outputs/my-eval");
 * const { avg_reward } = await dataset.stats({ by: ["env"] });
 * for await (const row of dataset.list({ failed: true })) console.log(row.episode_id, row.failure);
 * ```
 * @module
 */

export { type CopiedStream, copyStream } from "./copy-stream.ts";
export { type Dataset, openDataset } from "./dataset.ts";
export type { Export, ExportSummary } from "./export/export.ts";
export type { ExportFormat, ExportNote, ExportOptions, ExportTable } from "./export/format.ts";
export { encodeLines } from "./export/lines.ts";
export { type Filter, itemFilter, prepareFilter } from "./filter.ts";
export { type Labels, readLabels } from "./labels.ts";
export { parquetRows } from "./parquet-rows.ts";
export type { CompareAnswer, CompareQuestion } from "./questions/compare.ts";
export { type DiagnoseAnswer, diagnosisOf } from "./questions/diagnose.ts";
export type { EpisodeQuestion } from "./questions/find.ts";
export { leftOutWarnings, runWarnings } from "./questions/input-checks.ts";
export type { ListQuestion } from "./questions/list.ts";
export type { ListRow } from "./questions/list-row.ts";
export type { RankAnswer, RankQuestion, RankRow } from "./questions/rank.ts";
export type { StatsAnswer, StatsQuestion } from "./questions/stats.ts";
export type { TableName } from "./questions/table.ts";
export type { TasksAnswer, TasksQuestion } from "./questions/tasks.ts";
export { isRejection } from "./rejection.ts";
export type { Snapshot } from "./tables/snapshot.ts";
export type {
  DatasetOptions,
  EpisodesOptions,
  Fold,
  Folded,
  FoldOptions,
  Origin,
  Progress,
  SnapshotOptions,
} from "./types.ts";
export { UsageError } from "./usage-error.ts";
