import { advantageOf, summaryTrace } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import { exactMember } from "@episodekit/schema/exact";
import type { Columns } from "./columns.ts";
import { asInt64, taskIndex } from "./numbers.ts";
import { projectEpisode, type SampleOptions } from "./project-episode.ts";
import { SampleWriter } from "./sample-writer.ts";
import { type Episodes, type Rows, type StreamOptions, streamRows } from "./stream.ts";

/** A row of the table that the Platform's training viewer reads. */
export interface TrainingRow {
  readonly run_id: string;
  readonly step: number;
  /** Always empty, as are `prompt` and `answer`. */
  readonly tag: string;
  /** The task's `idx`, else the row's number. */
  readonly problem_id: number | bigint;
  /** The row's number. */
  readonly sample_id: number;
  readonly prompt: string;
  /** The sample's field as JSON, as are `trajectory`, `task`, `info`, `metrics` and `timing`. */
  readonly completion: string;
  readonly trajectory: string;
  readonly answer: string;
  /** The episode's `env.id`. */
  readonly env_name: string;
  readonly task: string;
  readonly info: string;
  readonly reward: number | null;
  readonly advantage: number | null;
  readonly metrics: string;
  readonly timing: string;
  /** Of the last branch alone, as is `num_output_tokens`. */
  readonly num_input_tokens: number;
  readonly num_output_tokens: number;
  readonly created_at: Date;
}

export const trainingColumns: Columns<TrainingRow> = {
  run_id: "string",
  step: "int64",
  tag: "string",
  problem_id: "int64",
  sample_id: "int64",
  prompt: "string",
  completion: "text",
  trajectory: "text",
  answer: "string",
  env_name: "string",
  task: "text",
  info: "text",
  reward: "float64",
  advantage: "float64",
  metrics: "text",
  timing: "text",
  num_input_tokens: "int64",
  num_output_tokens: "int64",
  created_at: "timestamp",
};

/** Where in training some episodes belong. */
export interface TrainingStep {
  readonly runId: string;
  readonly step: number;
}

export interface TrainingOptions extends SampleOptions {
  /** The first row's number, 0 by default. The files of one step need numbers of their own. */
  readonly firstSampleId?: number | undefined;
  /** The same on every row. By default, now. */
  readonly createdAt?: Date | undefined;
}

/** Numbers and projects the training rows of one file, an episode at a time. */
export class TrainingRowBuilder {
  readonly #options: SampleOptions;
  readonly #createdAt: Date;
  readonly #rollouts = new Map<string, number>();
  #nextId: number;

  constructor(options: TrainingOptions = {}) {
    this.#options = options;
    this.#createdAt = options.createdAt ?? new Date();
    this.#nextId = options.firstSampleId ?? 0;
  }

  /** A row for each of the episode's samples. Throws if the episode cannot be written. */
  add(episode: Episode, { runId, step }: TrainingStep): TrainingRow[] {
    const { upstream, onNote } = this.#options;
    const writer = new SampleWriter();
    return projectEpisode(episode, this.#rollouts, writer, this.#options).flatMap(({ sample, trace }) => {
      // `episodes_to_parquet_bytes` numbers a row before it drops it.
      const id = this.#nextId++;
      const last = sample.trajectory.at(-1);
      if (!last && upstream) {
        onNote?.("dropped");
        return [];
      }
      const credited = upstream ? summaryTrace(episode) : trace;
      const advantage = (credited?.dropped == null ? exactMember(credited?.info ?? {}, "advantage") : null) ?? null;
      return {
        run_id: runId,
        step,
        tag: "",
        problem_id: asInt64(taskIndex(sample.task)) ?? id,
        sample_id: id,
        prompt: "",
        completion: writer.messages(sample.completion),
        trajectory: writer.trajectory(sample.trajectory.map((branch) => ({ ...branch, advantage }))),
        answer: "",
        env_name: episode.env.id,
        task: writer.value(sample.task),
        info: writer.value(sample.info),
        reward: sample.reward !== null && Number.isFinite(sample.reward) ? sample.reward : null,
        advantage: advantageOf(credited),
        metrics: writer.value(sample.metrics),
        timing: writer.value(sample.timing),
        num_input_tokens: last?.num_input_tokens ?? 0,
        num_output_tokens: last?.num_output_tokens ?? 0,
        created_at: this.#createdAt,
      };
    });
  }
}

/** The training rows of one step. */
export function buildTrainingRows<From extends Episodes>(
  episodes: From,
  options: TrainingStep & TrainingOptions & StreamOptions,
): Rows<From, TrainingRow> {
  const builder = new TrainingRowBuilder(options);
  return streamRows(episodes, (episode) => builder.add(episode, options), options);
}
