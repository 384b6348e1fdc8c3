import type { RedactOptions } from "@episodekit/redact";
import { withFormerIds } from "./disk/former-ids.ts";
import { Preparer } from "./intake/preparer.ts";
import { type CheckedSinks, type LoadedSink, loadSinks, type SinkEntry } from "./load/index.ts";
import type { Monitor } from "./monitor.ts";
import { checkOptions, type MonitorOptions, unknownMonitorOptions } from "./options.ts";
import { redactRun, Session, type SessionSetup } from "./session.ts";
import { secretsOfSinks } from "./sink-secrets.ts";
import { SpoolingMonitor } from "./spooling-monitor.ts";
import { warnOnStderr } from "./stderr.ts";
import { emitWarning } from "./warning.ts";

/**
 * Opens or resumes the run in `dir`. It rejects for bad configuration and a folder in use, never for an outage.
 * @example
 * ```ts
 * const monitor = await createMonitor({ dir: "spool/my-run", sinks: ["file,dir=copy"] });
 * const { rejected } = await monitor.log(episodes);
 * const report = await monitor.finish();
 * ```
 */
export async function createMonitor<const Sinks extends readonly SinkEntry[] = readonly SinkEntry[]>(
  options: Omit<MonitorOptions, "sinks"> & { readonly sinks: CheckedSinks<Sinks> },
): Promise<Monitor> {
  checkOptions(options);
  const sinks = await withFormerIds(options.dir, await loadSinks(options.sinks, options));
  const { run = {}, onWarning = warnOnStderr } = options;
  if (run.kind) for (const loaded of sinks) loaded.sink.checkKind?.(run.kind, loaded.options);
  const preparer = new Preparer(redactorSettings(options, sinks), options.cores);
  const redactText = preparer.redactor?.text ?? String;
  let runId: string | undefined;
  const setup: SessionSetup = {
    options: { ...options, run: redactRun(run, preparer) },
    sinks: sinks.map(withFixedName),
    preparer,
    redact: redactText,
    warn: (warning) => emitWarning(onWarning, { ...warning, run: runId }, redactText),
    onRun({ id }) {
      runId = id;
    },
  };
  const monitor = new SpoolingMonitor(await Session.open(setup), setup);
  for (const message of unknownMonitorOptions(options)) setup.warn({ code: "unknown_option", message });
  return monitor;
}

/** Undefined if redaction is off. They hold this thread's variables, which a worker thread would not see change. */
function redactorSettings(options: MonitorOptions, sinks: readonly LoadedSink[]): RedactOptions | undefined {
  const { redact = {}, run: { name, model, environments, config } = {} } = options;
  if (redact === false) return undefined;
  const { secrets = [], configs = [], env = process.env, home, hook } = redact;
  return {
    keys: secretsOfSinks(sinks),
    // Programs in JavaScript also pass a `Set`.
    secrets: [...secrets],
    configs: [...configs, { name, model, environments, config }],
    env: { ...env },
    home,
    hook,
  };
}

/** Reads a sink's name once, so that from here on its code runs only inside calls whose failures are handled. */
function withFixedName(loaded: LoadedSink): LoadedSink {
  const { sink } = loaded;
  return { ...loaded, sink: { apiVersion: sink.apiVersion, name: sink.name, open: (context) => sink.open(context) } };
}
