export { type Branch, branches } from "./branches.ts";
export { unreadParts } from "./classic.ts";
export {
  type CompareOptions,
  type Comparison,
  compareRuns,
  type TaskPair,
  type TaskResult,
} from "./compare/compare.ts";
export type { ComponentComparison, Disagreement } from "./compare/components.ts";
export type { Leaderboard, LeaderboardRow, RankOptions } from "./compare/leaderboard.ts";
export type { PairKey } from "./compare/pairing.ts";
export type { MeanDifference } from "./compare/t-test.ts";
export { type NamedSum, type RunScores, type TaskScore, TaskScores } from "./compare/task-scores.ts";
export { numInputTokens, numOutputTokens, numTotalTokens, numTurns, type TokenCounts, tokenCounts } from "./counts.ts";
export { byIncident, type Incident, IncidentLog, type KnownIncident } from "./diagnose/incident-log.ts";
export type {
  CheckOutcome,
  CheckReport,
  DiagnosisReport,
  Finding,
  FindingCode,
  FindingFigure,
} from "./diagnose/report.ts";
export { type DiagnosisOptions, type ReportOptions, RunDiagnosis } from "./diagnose/run-diagnosis.ts";
export { digestSignals, type EpisodeSignals } from "./diagnose/signals/signals.ts";
export { describeScopes, describeSteps } from "./diagnose/steps.ts";
export type { DataField, FieldValue } from "./digest/data-fields.ts";
export {
  type DigestOptions,
  digestEpisode,
  type EpisodeContext,
  type EpisodeDigest,
  type RunName,
  type TraceDigest,
} from "./digest/digest.ts";
export type { ErrorDigest } from "./digest/errors.ts";
export { episodeFailure } from "./digest/failure.ts";
export { type TaskDigest, taskLabel } from "./digest/task.ts";
export { unescapeJson } from "./digest/texts.ts";
export { type EpisodeTotals, episodeTotals } from "./digest/totals.ts";
export { byAgent, episodeModel, summaryTrace, taskIdentity, taskKey } from "./episode.ts";
export type { FieldName } from "./fields.ts";
export { loadPatterns } from "./filter/condition.ts";
export { digestFilter, type EpisodeFilter, episodeFilter, parseSteps, type StepRange } from "./filter/filter.ts";
export { passAtK, passHatK } from "./pass-at-k.ts";
export {
  type ConfiguredRun,
  type Placement,
  placementOf,
  runKind,
  type StalenessLimit,
  staleness,
  stalenessLimit,
} from "./placement.ts";
export { lastReply, messageText } from "./reply.ts";
export { advantageOf, reward, scoredRewards, scoresAndMetrics } from "./reward.ts";
export type { Rules, RulesOptions } from "./rules.ts";
export { type RunSummary, RunTally, type RunTallyJson } from "./run-tally.ts";
export type { DistributionReport, HistogramBar } from "./stats/distribution.ts";
export type { ErrorGroup } from "./stats/error-groups.ts";
export type { Figures } from "./stats/figures.ts";
export type { Dimension, GroupFigures } from "./stats/grouping.ts";
export { RunStats, type StatsOptions, type StatsReport, type StatsSnapshot } from "./stats/run-stats.ts";
export type { NamedMean, ScoreFigures } from "./stats/scores.ts";
export type { TaskFigures } from "./stats/task-figures.ts";
export type { PassOptions, TaskOutcome } from "./stats/task-table.ts";
export { toolRequests } from "./tool-requests.ts";
export { duration, isTruncated, lastError, modelName } from "./trace.ts";
export type { TraceMeansJson } from "./trace-means.ts";
export { type Passage, type TranscriptEntry, transcript } from "./transcript.ts";
export { billedTokens, promptSize, sumUsage, usage } from "./usage.ts";
export { withPlacement } from "./with-placement.ts";
