// What the server sends to the page. Both come from one build, so nothing here is a public contract.
import type {
  Comparison,
  DiagnosisReport,
  EpisodeDigest,
  EpisodeTotals,
  Finding,
  GroupFigures,
  Leaderboard,
  LeaderboardRow,
  Passage,
  StatsReport,
  TaskPair,
  TaskResult,
  TraceDigest,
} from "@episodekit/aggregates";
import type { Message, RecordedError } from "@episodekit/schema";

export interface RunName {
  readonly id: string;
  readonly path: string;
  readonly kind: "train" | "eval";
  readonly model: string | null;
  readonly environments: readonly string[];
  /** In bytes on disk. */
  readonly size: number;
}

interface RunList {
  readonly runs: readonly RunName[];
}

export interface RankingRow extends LeaderboardRow {
  /** The ids of the runs that its episodes are from. */
  readonly runs: readonly string[];
  /** When the latest of them began, in ISO 8601. */
  readonly date: string | null;
}

/** What `episodekit rank` answers for all the runs. */
export interface Ranking extends Leaderboard<RankingRow> {
  readonly by: string;
  readonly warnings: readonly string[];
  /** By a run's id, the environments of all its episodes. */
  readonly environments: readonly (readonly [id: string, environments: readonly string[]])[];
}

export interface RunStatus {
  /** The run's id in the list, which a link may spell in another way. */
  readonly id: string;
  readonly episodes: number;
  /** During the first reading, the share of the run that has been read. Other answers wait for its end. */
  readonly read: number | null;
  /** Changes when the files may have. */
  readonly version: number;
  /** True while changes to the files are being read. Answers are then of the files as they were before. */
  readonly updating: boolean;
  /** Reasons to doubt the figures. */
  readonly warnings: readonly string[];
  readonly agents: readonly string[];
  readonly envs: readonly string[];
  readonly kinds: readonly string[];
  readonly hasSteps: boolean;
  /** Some of the fields that are the run's own, such as `task.level` and `rewards.correct`. */
  readonly fields: readonly string[];
  readonly rejected: number;
  /** The first few, as `file:line: cause`. */
  readonly problems: readonly string[];
  /** Why the reading stopped, if it did. */
  readonly failure: string | null;
}

/** A task's row has its environment, which is needed to find its episodes. */
export interface BreakdownRow extends Omit<GroupFigures, "rewards" | "metrics"> {
  readonly env?: string;
}

export interface Overview {
  readonly report: Omit<StatsReport, "by" | "avg_metrics"> & {
    readonly by: Readonly<Record<string, readonly BreakdownRow[]>>;
  };
  /** How many groups the breakdown has. The report holds only the first of them. */
  readonly groups: number;
  /** How many rewards and metrics there are. The report holds only those that the most traces have. */
  readonly names: number;
}

export interface StepPoint {
  readonly step: number;
  readonly episodes: number;
  readonly reward: number | null;
  /** The 95% interval of the reward. */
  readonly interval: readonly [low: number, high: number] | null;
  /** Each component's mean score, before weighting. */
  readonly rewards: Readonly<Record<string, number>>;
  /** A classic row has its reward's components among these. */
  readonly metrics: Readonly<Record<string, number>>;
  readonly failed: number;
  readonly truncated: number;
  readonly tokens: number | null;
}

export type Curves = Readonly<Record<"train" | "eval", readonly StepPoint[]>>;

export interface LinkedFinding extends Finding {
  /** What a link calls it: its code, a colon and a digest. It stays the same while the run grows. */
  readonly key: string;
}

export interface Findings extends DiagnosisReport {
  readonly findings: readonly LinkedFinding[];
}

export type MetricPoints = readonly (readonly [at: number, value: number])[];

export interface MetricCurve {
  readonly key: string;
  /** A key whose rows have no step is drawn by the seconds since the first row, or else by the row's number. */
  readonly axis: "step" | "second" | "row";
  readonly points: MetricPoints;
  /** For each resume, the steps that it abandoned. */
  readonly superseded: readonly MetricPoints[];
}

export interface Metrics {
  readonly keys: readonly string[];
  /** Of the keys that were asked for. */
  readonly curves: readonly MetricCurve[];
  /** How many rows could not be read. */
  readonly rejected: number;
  /** How many keys a report left out for their size. */
  readonly omitted?: number;
}

export interface Row
  extends Omit<EpisodeTotals, "totalTokens">,
    Pick<EpisodeDigest, "id" | "env" | "kind" | "step" | "ok"> {
  /** What a link calls the episode: its id, with a suffix if the run has that id twice. */
  readonly ref: string;
  readonly task: string | null;
  /** Null if no usage was recorded. */
  readonly totalTokens: number | null;
  readonly prompt: string;
  readonly reply: string;
  /** In a search, the text around the first match. */
  readonly match: string | null;
  /** In a sorted table, its value of the field that the table is sorted by. */
  readonly sortValue?: string | number | boolean | null;
}

export interface Page {
  readonly matched: number;
  readonly offset: number;
  readonly pageSize: number;
}

export interface RowPage extends Page {
  readonly rows: readonly Row[];
}

export interface Neighbours {
  /** From 0, among the episodes that match. Null if this one does not. */
  readonly position: number | null;
  readonly matched: number;
  readonly pageSize: number;
  readonly previous: string | null;
  readonly next: string | null;
}

export type Fields = readonly (readonly [name: string, text: string])[];

export const SIGNALS = ["logprob", "advantage", "mask", "entropy", "mismatch"] as const;
export type Signal = (typeof SIGNALS)[number];

/** The tokens of one message. Each list has an item for every token. */
export interface NodeTokens {
  readonly node: number;
  /** Null for a reply that was recorded with logprobs alone. */
  readonly ids: readonly number[] | null;
  /** Null if they cannot be decoded. A token that ends inside a character has no text: the next one has it. */
  readonly texts: readonly string[] | null;
  readonly values: { readonly [S in Signal]?: readonly (number | null)[] };
}

export interface Tokens {
  readonly nodes: readonly NodeTokens[];
  readonly notes: readonly string[];
}

export interface TraceView {
  /** The agent's name, and a number if the episode has it twice. */
  readonly title: string;
  /** The one that was recorded for it, else the mean of its tokens'. */
  readonly advantage: number | null;
  /** What its tokens can be coloured by. */
  readonly signals: readonly Signal[];
  readonly digest: TraceDigest;
  readonly passages: readonly Passage[];
  readonly answer: string | null;
  readonly tools: readonly string[];
  readonly errors: readonly { readonly title: string; readonly error: RecordedError }[];
  readonly outcome: Fields;
}

export interface EpisodeView {
  readonly row: Row;
  readonly about: Fields;
  readonly taskKey: string | null;
  /** The key of the attempts that it was scored with. */
  readonly group: string | null;
  /** The task's prompt, if no trace has a message. */
  readonly prompt: readonly Message[];
  readonly errors: readonly RecordedError[];
  readonly traces: readonly TraceView[];
}

export interface EpisodeAnswer {
  readonly episode: EpisodeView;
}

/** The figures of all the attempts that were scored together. Dropped ones count in `attempts` alone. */
export interface GroupSummary {
  readonly attempts: number;
  readonly best: number | null;
  readonly worst: number | null;
  readonly mean: number | null;
  /** The mean of reward minus advantage. Null if no advantage was recorded. */
  readonly baseline: number | null;
  /** The lowest and the highest advantage that was recorded for a whole trace. */
  readonly advantages: readonly [low: number, high: number] | null;
}

/** A page of a group's attempts, the best first. An episode has one for each trainable trace, or one if it has no trace. */
export interface Group extends Page {
  readonly summary: GroupSummary;
  readonly episodes: readonly EpisodeView[];
  /** Indexes into `episodes`, and into that episode's traces. */
  readonly attempts: readonly (readonly [episode: number, trace: number])[];
}

export const BREAKDOWNS = ["agent", "env", "model", "kind", "step", "task", "group"] as const;

export const OUTCOMES = ["paired", "won", "tied", "lost", "only-a", "only-b"] as const;

/** A page of the tasks with one outcome. One that is in a single run has only that side. */
export interface TaskPage extends Page {
  readonly rows: readonly (Partial<TaskPair> & { readonly task: TaskResult })[];
}

export interface ComparisonAnswer {
  /** Its three lists of tasks are cut to their ends: the biggest losses and wins, and the first unpaired tasks. */
  readonly comparison: Comparison;
  readonly unpaired: { readonly a: number; readonly b: number };
  readonly cautions: readonly string[];
  readonly tasks: TaskPage;
}

export interface Answers {
  runs: RunList;
  ranking: Ranking;
  status: RunStatus;
  overview: Overview;
  curves: Curves;
  findings: Findings;
  metrics: Metrics;
  rows: RowPage;
  neighbours: Neighbours;
  episode: EpisodeAnswer;
  tokens: Tokens;
  group: Group;
  compare: ComparisonAnswer;
}

/** What a row shows of an episode besides its figures. */
export type Entry = Pick<Row, "ref" | "reply" | "match">;

/** What a report holds of a run: answers about all of it, and some of its episodes. */
export interface ReportedRun extends Pick<Answers, "status" | "curves" | "findings" | "metrics"> {
  readonly name: RunName;
  /** By breakdown. */
  readonly overviews: Readonly<Record<string, Overview>>;
  /** By key, the groups of which the report has only some episodes. */
  readonly partialGroups: readonly (readonly [key: string, summary: GroupSummary])[];
  readonly episodes: readonly { readonly digest: EpisodeDigest; readonly view: EpisodeView }[];
}

export interface Compared {
  readonly comparison: Comparison;
  readonly cautions: readonly string[];
}

export interface Report {
  readonly runs: readonly ReportedRun[];
  readonly comparisons: readonly (Compared & { readonly a: string; readonly b: string })[];
  readonly ranking: Ranking;
  readonly maxBytes: number;
}
