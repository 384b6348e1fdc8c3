import { join } from "node:path";
import { isRecord } from "@episodekit/utils";
import { METRICS_FILES } from "../read-metrics.ts";
import type { RawRecord } from "../records.ts";
import type { Place } from "../runs/candidates.ts";
import { parseConfig, type RunConfig, readConfig } from "../runs/config.ts";
import { type ListedFile, listed, listFiles, runFile } from "../runs/layout.ts";
import { member, textAt, tryParse } from "../values.ts";
import { stampOfFile } from "./stamp.ts";
import { RunRewritten, Tail } from "./tail.ts";

/** Whether a run has done what its config asks for: all its steps, or all the episodes of an evaluation. */
export type Work = "done" | "left" | "unknown";

/** A writer that has closed its files, or an evaluation, has at most a row of metrics to add. */
const CLOSED_QUIET_MS = 3000;
/** A live orchestrator logs its engines' metrics every 5 seconds. */
const OPEN_QUIET_MS = 20_000;
/** Older releases can be silent for long between the episodes of their last evaluation. */
const EVALUATING_QUIET_MS = 10 * 60_000;
/** How far the clock of a shared disk is allowed to be behind ours. */
const CLOCK_SKEW_MS = 5 * 60_000;

const PLANS = ["monitors/file/plan.json", "monitors/file/eval_plan.json"];
/** The programs that log a row at every step. Others, such as an evaluation beside the trainer, do not. */
const LOGS_EVERY_STEP = /^(orch|train)/;
const NO_STEP = /^\{"step": ?null/;

/** What a run's files say of how far its job has come. Each question reads only what is new since the last. */
export class RunProgress {
  /** How long the run had gone unwritten at the last call of `isFinished`. */
  quietMs = 0;

  readonly #run: Place;
  readonly #tails = new Map<string, Tail>();
  /** The highest step in each producer's metrics. */
  readonly #loggedSteps = new Map<string, number>();
  /** The environments whose evaluation has logged its results. */
  readonly #evaluated = new Set<string>();
  #shippedStep: number | undefined;
  #episodes = 0;
  #stamp: string | undefined;
  #changedAt = 0;

  constructor(run: Place) {
    this.#run = run;
  }

  /**
   * Whether the run's work is done and its writer has stopped. Silence alone is no evidence: a job that has steps to do
   * may be waiting in a queue. Ask again as time passes, since the silence is measured between the questions.
   */
  async isFinished(listing?: readonly ListedFile[]): Promise<boolean> {
    const files = listing ?? (await listFiles(this.#run));
    const quietMs = this.#silenceOf([...files, ...this.#metricsFiles()]);
    this.quietMs = quietMs;
    if (quietMs < CLOSED_QUIET_MS) return false;
    const config = await readConfig(this.#run);
    const openMs = member(config.config, "eval") ? EVALUATING_QUIET_MS : OPEN_QUIET_MS;
    if (isTraining(config, files) && !isClosed(files) && quietMs < openMs) return false;
    return (await this.#work(config, files)) === "done";
  }

  /** As `isFinished`, for a caller that asks once. */
  async hasFinished(): Promise<boolean> {
    const files = await listFiles(this.#run);
    return isClosed(files) ? (await this.work()) === "done" : this.isFinished(files);
  }

  async work(): Promise<Work> {
    return this.#work(await readConfig(this.#run), await listFiles(this.#run));
  }

  #silenceOf(files: readonly ListedFile[]): number {
    const stamp = files.map(stampOfFile).join();
    if (stamp !== this.#stamp) this.#changedAt = performance.now();
    this.#stamp = stamp;
    const writtenAt = files.reduce((latest, file) => Math.max(latest, file.modifiedMs), 0);
    return Math.max(performance.now() - this.#changedAt, Date.now() - writtenAt - CLOCK_SKEW_MS);
  }

  async #work(config: RunConfig, files: readonly ListedFile[]): Promise<Work> {
    try {
      return await (isTraining(config, files) ? this.#training(config, files) : this.#evaluation(config, files));
    } catch (error) {
      if (!(error instanceof RunRewritten)) throw error;
      for (const collection of [this.#tails, this.#loggedSteps, this.#evaluated]) collection.clear();
      [this.#shippedStep, this.#episodes] = [undefined, 0];
      return this.#work(await readConfig(this.#run), await listFiles(this.#run));
    }
  }

  async #training({ config }: RunConfig, files: readonly ListedFile[]): Promise<Work> {
    const steps = positive(member(config, "max_steps"));
    if (steps === undefined) return "unknown";
    const inFolders = files.flatMap(({ kind, step }) => (kind === "train" ? (step ?? []) : []));
    const annotations = files.filter(({ role }) => role === "annotations");
    this.#requireUnchanged([...this.#metricsFiles(), ...annotations]);
    await this.#read(this.#metricsFiles(), (record) => this.#addMetrics(record));
    if (this.#loggedSteps.size === 0) await this.#read(annotations, (record) => this.#addAnnotation(record));

    const logged = [...this.#loggedSteps];
    const everyStep = logged.flatMap(([producer, step]) => (LOGS_EVERY_STEP.test(producer) ? step : []));
    const others = logged.length > 0 ? logged.map(([, step]) => step) : [this.#shippedStep ?? -1, ...inFolders];
    const last = everyStep.length > 0 ? Math.min(...everyStep) : Math.max(...others);
    // Older releases count from 0.
    return last + (inFolders.includes(0) ? 1 : 0) >= steps ? "done" : "left";
  }

  async #evaluation({ config }: RunConfig, files: readonly ListedFile[]): Promise<Work> {
    const episodeFiles = files.filter(({ role }) => role === "episodes");
    this.#requireUnchanged([...this.#metricsFiles(), ...episodeFiles]);
    await this.#read(this.#metricsFiles(), (record) => this.#addMetrics(record));
    // A rollout that could not be dispatched leaves no episode, so the count alone may never be reached.
    const sources = member(config, "source");
    if (Array.isArray(sources) && sources.length > 0 && this.#evaluated.size >= sources.length) return "done";

    const expected = (await this.#planned()) ?? episodesAskedFor(config);
    if (expected === undefined) return "unknown";
    await this.#read(episodeFiles, () => this.#episodes++);
    return this.#episodes >= expected ? "done" : "left";
  }

  /** prime-rl notes how many episodes it expects, by environment and step. */
  async #planned(): Promise<number | undefined> {
    const valuesOf = (value: unknown) => (isRecord(value) ? Object.values(value) : [undefined]);
    for (const name of PLANS) {
      const plan = await parseConfig(join(this.#run.path, name)).catch(() => undefined);
      const planned = total(valuesOf(plan).flatMap(valuesOf));
      if (planned !== undefined) return planned;
    }
    return undefined;
  }

  #addMetrics({ bytes }: RawRecord): void {
    const row = NO_STEP.test(bytes.toString("latin1", 0, 16)) ? undefined : tryParse(bytes);
    if (!isRecord(row) || typeof row.step !== "number") return;
    const producer = textAt(row, "producer") ?? "";
    this.#loggedSteps.set(producer, Math.max(row.step, this.#loggedSteps.get(producer) ?? 0));
    for (const name of Object.keys(row)) {
      const env = /^eval\/(.+)\/policy_version$/.exec(name)?.[1];
      if (env !== undefined) this.#evaluated.add(env);
    }
  }

  #addAnnotation({ bytes }: RawRecord): void {
    const step = bytes.includes('"ship"') ? member(tryParse(bytes), "info", "ship", "step") : undefined;
    if (typeof step === "number") this.#shippedStep = Math.max(step, this.#shippedStep ?? 0);
  }

  #metricsFiles(): ListedFile[] {
    return METRICS_FILES.flatMap((name) => listed(runFile(this.#run, name)) ?? []);
  }

  #requireUnchanged(files: readonly ListedFile[]): void {
    const names = new Set(files.map(({ name }) => name));
    for (const name of this.#tails.keys()) if (!names.has(name)) throw new RunRewritten(name);
  }

  async #read(files: readonly ListedFile[], add: (record: RawRecord) => unknown): Promise<void> {
    for (const file of files) {
      const tail = this.#tails.get(file.name) ?? new Tail("throw");
      this.#tails.set(file.name, tail);
      if (tail.hasChanged(file)) for await (const records of tail.read(file, {})) records.forEach(add);
    }
  }
}

const isTraining = ({ kind }: RunConfig, files: readonly ListedFile[]) =>
  kind !== "eval" || files.some((file) => file.kind === "train");

/** prime-rl keeps a plain chunk open for as long as it writes, and compresses that too when it exits. */
const isClosed = (files: readonly ListedFile[]) =>
  files.length > 0 && files.every(({ path }) => /\d\.jsonl\.zst$/.test(path));

/** The keys are those of prime-rl's sources and of vf-eval. A number of tasks that is not positive means all of them. */
function episodesAskedFor(config: unknown): number | undefined {
  const product = (section: unknown, tasks: string, rollouts: string) => {
    const [a, b] = [tasks, rollouts].map((key) => positive(member(section, key) ?? member(config, key)));
    return a && b && a * b;
  };
  const sources = member(config, "source");
  if (Array.isArray(sources)) return total(sources.map((source) => product(source, "num_examples", "group_size")));
  return product(config, "num_tasks", "num_rollouts");
}

const positive = (value: unknown) => (typeof value === "number" && value > 0 ? value : undefined);

const total = (counts: readonly unknown[]) =>
  counts.every((count) => typeof count === "number") ? positive(counts.reduce((a, b) => a + b, 0)) : undefined;
