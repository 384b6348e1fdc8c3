import { withFormerIds } from "./disk/former-ids.ts";
import { keepSameId } from "./disk/same-id.ts";
import { Admission } from "./intake/admit.ts";
import { createGuardedRedactor } from "./intake/guarded-redactor.ts";
import { type CheckedSinks, type LoadedSink, loadSinks, type SinkEntry } from "./load/index.ts";
import type { Monitor } from "./monitor.ts";
import { checkOptions, type MonitorOptions, unknownMonitorOptions } from "./options.ts";
import { Session, type Setup } from "./session.ts";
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
  const { redact = {}, run = {}, onWarning = warnOnStderr } = options;
  if (run.kind) for (const loaded of sinks) loaded.sink.checkKind?.(run.kind, loaded.options);
  const { name, model, environments, config } = run;
  const described = { name, model, environments, config };
  const redactor =
    redact === false
      ? undefined
      : createGuardedRedactor(secretsOfSinks(sinks), { ...redact, configs: [...(redact.configs ?? []), described] });
  const redactText = redactor?.text ?? String;
  let runId: string | undefined;
  const setup: Setup = {
    options: { ...options, run: { ...run, ...redactor?.config(described) } },
    sinks: sinks.map(withFixedName),
    redact: redactText,
    warn: (warning) => emitWarning(onWarning, { ...warning, run: runId }, redactText),
    onRun({ id }) {
      runId = id;
    },
  };
  const admission = new Admission(redactor, (line) => keepSameId(options.dir, line));
  const monitor = new SpoolingMonitor(await Session.open(setup), setup, admission);
  for (const message of unknownMonitorOptions(options)) setup.warn({ code: "unknown_option", message });
  return monitor;
}

/** Reads a sink's name once, so that from here on its code runs only inside calls whose failures are handled. */
function withFixedName(loaded: LoadedSink): LoadedSink {
  const { sink } = loaded;
  return { ...loaded, sink: { apiVersion: sink.apiVersion, name: sink.name, open: (context) => sink.open(context) } };
}
