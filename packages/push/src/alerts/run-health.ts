import { hash } from "node:crypto";
import { Worker } from "node:worker_threads";
import type { Finding, Incident } from "@episodekit/aggregates";
import type { Monitor } from "@episodekit/monitor";
import type { SavedRun } from "@episodekit/reader";
import type { ActiveRun } from "@episodekit/reader/follow";
import { errorMessage } from "@episodekit/utils";
import type { Alert, PushWarning } from "../types.ts";
import { anyOf, pause, unlessAborted } from "../waiting.ts";
import type { Alerts } from "./alerts.ts";
import { Told } from "./told.ts";
import type { WorkerMessage, WorkerSetup } from "./worker.ts";

const WORKER = new URL("../../dist/alerts/worker.js", import.meta.url);
const POLL_MS = 1000;
/** A poll lists the run. Resting this many times as long keeps that to a quarter of a percent of a core. */
const REST = 400;
/** A sink that has been retrying for this long is as good as stopped. */
const STUCK_MS = 10 * 60_000;
/** How long the last examination may keep the watcher from exiting, once delivery is over. */
const LAST_LOOK_MS = 30_000;

export const minutesOf = (ms: number) => `${Number((ms / 60_000).toPrecision(2))} minutes`;

/** Raises the alerts of one run while it is delivered: its incidents, its silences and its sinks that stop. */
export class RunHealth {
  readonly #run: ActiveRun;
  readonly #alerts: Alerts;
  readonly #warn: (warning: PushWarning) => void;
  readonly #closed = new AbortController();
  #monitor: Monitor | undefined;
  #told: Told | undefined;
  /** What has been told before there was a spool to keep it beside. */
  readonly #toldEarly = new Set<string>();
  #onOpened = () => {};
  #worker: { readonly thread: Worker; readonly exited: Promise<unknown> } | undefined;

  constructor(run: ActiveRun, alerts: Alerts, warn: (warning: PushWarning) => void) {
    this.#run = run;
    this.#alerts = alerts;
    this.#warn = warn;
    void this.#poll();
  }

  /** Call it each time that delivery starts to read the run, as it does again after a resume. */
  opened(saved: SavedRun, monitor: Monitor, dir: string): void {
    if (this.#told && monitor.run.id === this.#monitor?.run.id) this.#told.dir = dir;
    else this.#told = new Told(dir);
    this.#monitor = monitor;
    void this.#worker?.thread.terminate();
    const { hook: _, ...redaction } = this.#alerts.redaction;
    const workerData: WorkerSetup = { run: saved, redaction };
    const thread = new Worker(WORKER, { workerData, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 12 } });
    const told = this.#told;
    thread.on("message", (findings: Finding[]) => {
      for (const incident of told.newIncidents({ findings })) {
        void told.once(incident.id, () => this.#alerts.raise(this.#alertOf(incident), { print: true }));
      }
    });
    thread.on("error", (error) => {
      this.#warn({
        code: "alert_failed",
        message: `${saved.label} is no longer examined for trouble: ${errorMessage(error)}`,
      });
    });
    this.#worker = { thread, exited: new Promise((resolve) => thread.on("exit", resolve)) };
    this.#onOpened();
  }

  /** A sink's trouble is told once, until the sink has taken something again. */
  sinkStopped(id: string, problem: string): void {
    const lastSuccess = this.#monitor?.report().sinks.find((sink) => sink.id === id)?.last_success;
    const text = `${this.#run.label} is not being delivered. ${problem}`;
    this.#once(`sink ${id} ${lastSuccess ?? ""}`, { code: "sink-stopped", text }, false);
  }

  /** Call it once the run has ended. It resolves when the last incidents have been raised, or `signal` has aborted. */
  async examined(signal: AbortSignal): Promise<void> {
    const opened = new Promise<void>((resolve) => {
      this.#onOpened = resolve;
    });
    if (!this.#worker) await unlessAborted(opened, anyOf(signal, this.#closed.signal));
    this.#tell("ended");
    if (this.#worker) await unlessAborted(this.#worker.exited, signal);
  }

  /** Gives the examination time to reach the run's end, unless `signal` has aborted. */
  async close(signal: AbortSignal): Promise<void> {
    this.#closed.abort();
    if (!this.#worker) return;
    await this.examined(anyOf(signal, AbortSignal.timeout(LAST_LOOK_MS)));
    await this.#worker.thread.terminate();
  }

  async #poll(): Promise<void> {
    const { signal } = this.#closed;
    let [stamp, episodes, writtenAt] = ["", "", performance.now()];
    while (!signal.aborted) {
      const began = performance.now();
      const now = await this.#run.stamps().catch(() => ({ all: stamp, episodes }));
      if (now.all !== stamp) this.#tell("changed");
      // A stalled orchestrator goes on logging its engines' metrics, so only episodes count as progress.
      if (now.episodes !== episodes) writtenAt = began;
      [stamp, episodes] = [now.all, now.episodes];
      if (began - writtenAt >= this.#alerts.stallMs) {
        const text = `${this.#run.label} has had no new episode for ${minutesOf(this.#alerts.stallMs)}.`;
        this.#once(`stall ${hash("sha1", episodes)}`, { code: "stall", text }, true);
      }
      for (const { id, name, problem, backlog_age_ms } of this.#monitor?.report().sinks ?? []) {
        if (problem && backlog_age_ms >= STUCK_MS)
          this.sinkStopped(id, `${name} has been failing for ${minutesOf(STUCK_MS)}: ${problem}`);
      }
      await pause(Math.max(POLL_MS, (performance.now() - began) * REST), signal);
    }
  }

  #tell(message: WorkerMessage): void {
    this.#worker?.thread.postMessage(message);
  }

  #once(key: string, alert: Omit<Alert, "run">, print: boolean): void {
    const raise = () => this.#alerts.raise({ ...alert, run: this.#run.label }, { print });
    if (this.#toldEarly.has(key)) return;
    if (!this.#told) this.#toldEarly.add(key);
    void (this.#told?.once(key, raise) ?? raise());
  }

  #alertOf({ findings: [cause, ...symptoms] }: Incident): Alert {
    const run = this.#run.label;
    const { code, env, onset, message, advice } = cause;
    const heading = `${run}: ${code}${onset === null ? "" : ` since step ${onset}`}`;
    const more = `For more: episodekit diagnose ${run}`;
    // The caller's own redaction cannot run in the worker, so nothing that may quote an episode is sent.
    if (this.#alerts.redaction.hook) return { code, run, text: `${heading}. ${more}` };
    const also = [...new Set(symptoms.map((symptom) => symptom.code))].filter((other) => other !== code);
    const lines = [
      `${heading}${env ? ` in ${env}` : ""}. ${message}`,
      advice,
      also.length > 0 && `With it: ${also.join(", ")}.`,
      more,
    ];
    return { code, run, text: lines.filter(Boolean).join("\n"), finding: { ...cause, run } };
  }
}
