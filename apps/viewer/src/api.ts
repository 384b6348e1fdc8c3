// What the server sends to the page. Both come from one build, so nothing here is a public contract.
import type {
  Comparison,
  EpisodeDigest,
  EpisodeTotals,
  GroupFigures,
  Passage,
  StatsReport,
  TraceDigest,
} from "@episodekit/aggregates";
import type { RecordedError } from "@episodekit/schema";

/** Every answer about a run says how far the work behind it has come. */
export interface Progress {
  /** True while more is on its way without the run growing: the page asks again soon. */
  readonly busy: boolean;
  readonly fraction: number;
}

export interface RunName {
  readonly id: string;
  readonly model: string | null;
  readonly environments: readonly string[];
}

export interface RunList {
  readonly runs: readonly RunName[];
}

export interface RunStatus extends Progress {
  readonly episodes: number;
  readonly agents: readonly string[];
  readonly envs: readonly string[];
  readonly kinds: readonly string[];
  readonly hasSteps: boolean;
  readonly rejected: number;
  /** The first few, as `file:line: cause`. */
  readonly problems: readonly string[];
  /** Why the reading stopped, if it did. */
  readonly failure: string | null;
}

export interface Overview extends Progress {
  readonly report: StatsReport;
  /** How many groups the breakdown has. The report holds only the first of them. */
  readonly groups: number;
}

export type StepPoint = Pick<GroupFigures, "episodes"> & {
  readonly step: number;
  readonly reward: number | null;
  readonly error: number | null;
  readonly failed: number;
  readonly truncated: number;
  readonly tokens: number;
};

export interface Curves extends Progress {
  readonly train: readonly StepPoint[];
  readonly eval: readonly StepPoint[];
}

export interface Row extends EpisodeTotals, Pick<EpisodeDigest, "id" | "env" | "kind" | "step" | "ok"> {
  /** What a link calls the episode: its id, with a suffix if the run has that id twice. */
  readonly ref: string;
  readonly task: string | null;
  readonly prompt: string;
  readonly reply: string;
}

export interface RowPage extends Progress {
  readonly matched: number;
  readonly offset: number;
  readonly pageSize: number;
  readonly rows: readonly Row[];
}

export interface Neighbours extends Progress {
  /** From 0, among the episodes that match. Null if this one does not. */
  readonly position: number | null;
  readonly matched: number;
  readonly pageSize: number;
  readonly previous: string | null;
  readonly next: string | null;
}

export type Fields = readonly (readonly [name: string, text: string])[];

export interface TraceView {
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
  readonly errors: readonly RecordedError[];
  readonly traces: readonly TraceView[];
}

export interface EpisodeAnswer extends Progress {
  /** Null while the reading has not come to it. */
  readonly episode: EpisodeView | null;
}

export interface ComparisonAnswer extends Progress {
  /** Its three lists of tasks are cut to their ends: the biggest losses and wins, and the first unpaired tasks. */
  readonly comparison: Comparison;
  readonly unpaired: { readonly a: number; readonly b: number };
  readonly cautions: readonly string[];
}
