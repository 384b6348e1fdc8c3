import { setMaxListeners } from "node:events";
import { dirname, resolve } from "node:path";
import { type BuiltinSinks, createMonitor, type Monitor, type Report, type SinkEntry } from "@episodekit/monitor";
import { createRedactor } from "@episodekit/redact";
import { errorMessage } from "@episodekit/utils";
import { systemClock } from "./clock.ts";
import { checkConfig } from "./config/check-config.ts";
import { readConfig } from "./config/read-config.ts";
import type { ResolvedConfig, RunConfig } from "./config/schema.ts";
import type { Progress, RunContext } from "./context.ts";
import { openEnvs } from "./env/open-envs.ts";
import type { AgentScores } from "./metrics/eval-metrics.ts";
import { prepareWork, type Work } from "./prepare-work.ts";
import { describeConfig, inspectFolder } from "./run-folder.ts";

export interface RunOptions {
  /** Goes on with the run that the folder holds, if it holds one. */
  readonly resume?: boolean;
  /** Replaces the config's `dir`. */
  readonly dir?: string;
  /** Delivered to as well as the config's. */
  readonly sinks?: readonly SinkEntry[];
  /** Interrupts the run: what it holds is logged, and it can be resumed. */
  readonly signal?: AbortSignal;
  /** Sinks that the config may name, beside packages and paths. */
  readonly builtins?: BuiltinSinks;
  /** By default, warnings go to stderr. */
  readonly onWarning?: (message: string) => void;
}

export interface OpenRun {
  readonly kind: "train" | "eval";
  readonly name: string;
  readonly dir: string;
  /** Changes as the run goes. */
  readonly progress: Readonly<Progress>;
  /** Does the work, delivers it and frees everything. Call it once. It never rejects. */
  start(): Promise<RunResult>;
  /** Ends the run as failed. For an error that it cannot see itself, such as an uncaught exception. */
  fail(error: unknown): void;
}

export interface RunResult {
  readonly status: "completed" | "failed" | "interrupted";
  /** Why it failed, without the run's secrets. */
  readonly error?: string;
  /** Of a completed evaluation, or of the latest evals of a completed training run. */
  readonly scores: readonly AgentScores[];
  /** What each sink has received. */
  readonly delivery: Report;
}

/** How long a run that has crashed waits for a sink that makes no progress. */
const FAILED_DEADLINE_MS = 30_000;

/**
 * Checks a config, given as a value or as the path of a file, and opens its environments, sinks and trainer.
 * Rejects if the run cannot start: with a `ConfigError`, where the config is at fault.
 */
export async function openRun(source: RunConfig | string, options: RunOptions = {}): Promise<OpenRun> {
  const { builtins, onWarning: warn = console.warn } = options;
  const cwd = typeof source === "string" ? dirname(resolve(source)) : process.cwd();
  const given = typeof source === "string" ? await readConfig(source) : source;
  const config = await checkConfig({ ...given, ...(options.dir && { dir: options.dir }) }, { cwd, builtins });
  const folder = await inspectFolder(config, options.resume ?? false);

  const failure = new AbortController();
  const fail = (error: unknown) => failure.abort(error);
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(Number.POSITIVE_INFINITY, signal);

  const { name, dir } = config;
  const kind = config.train ? "train" : "eval";
  const envs = await openEnvs(config, { cwd, signal, warn, fail });
  let monitor: Monitor | undefined;
  let work: Work;
  try {
    const environments = [...new Set([...envs.train, ...envs.eval].map((env) => env.environment.id))];
    const run = { kind, name, model: config.model.name, environments, config: describeConfig(config) } as const;
    const redact = { configs: modelKeys(config) };
    const onWarning = ({ message }: { message: string }) => warn(message);
    const sinks = [...config.sinks, ...(options.sinks ?? [])];
    monitor = await createMonitor({ run, sinks, dir: folder.spool, cwd, builtins, onWarning, redact });
    work = await prepareWork({ config, envs, folder, cwd, warn });
    await folder.save(folder.completed);
  } catch (error) {
    await Promise.all([envs.close(), monitor?.close({ deadlineMs: 0 })]);
    throw error;
  }

  const progress = { episodes: 0, failed: 0, inFlight: 0, done: 0, total: 0 };
  const context: RunContext = { run: monitor.run, config, monitor, clock: systemClock, progress, signal, fail };
  const sinks = monitor;

  async function start(): Promise<RunResult> {
    try {
      const scores = await work(context);
      await folder.save(true);
      const [delivery] = await Promise.all([
        sinks.finish({ status: "completed", signal: options.signal }),
        envs.close(),
      ]);
      return { status: options.signal?.aborted ? "interrupted" : "completed", scores, delivery };
    } catch (thrown) {
      // Stops whatever still runs, the trainer above all.
      fail(thrown);
      if (options.signal?.aborted && signal.reason === options.signal.reason) {
        const [delivery] = await Promise.all([sinks.close(), envs.close()]);
        return { status: "interrupted", scores: [], delivery };
      }
      const error = withoutSecrets(errorMessage(signal.reason), config);
      const ending = sinks.finish({ status: "failed", error, deadlineMs: FAILED_DEADLINE_MS, signal: options.signal });
      const [delivery] = await Promise.all([ending, envs.close()]);
      return { status: "failed", error, scores: [], delivery };
    }
  }
  return { kind, name, dir, progress, start, fail };
}

/** A failure ends up in terminals and CI logs. Home folders stay, since it may name a file to look at. */
function withoutSecrets(text: string, config: ResolvedConfig): string {
  return createRedactor({ configs: [modelKeys(config), describeConfig(config)], home: false }).text(text);
}

/** A provider's error may quote the key, whatever its variable is called. */
function modelKeys({ model, train, eval: evaluation }: ResolvedConfig): { api_key: string | undefined }[] {
  const envs = [...(train?.env ?? []), ...(evaluation?.env ?? [])];
  const models = [model, ...envs.flatMap((env) => [env.model ?? model, ...Object.values(env.models ?? {})])];
  return models.map(({ api_key_var }) => ({ api_key: api_key_var ? process.env[api_key_var] : undefined }));
}
