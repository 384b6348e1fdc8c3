import { ConfigError, type OpenRun, openRun, type RunResult } from "@episodekit/orchestrator";
import { EXIT, StartError, starting } from "../../exit.ts";
import { catchInterrupt } from "../../interrupt.ts";
import { spoolSinks } from "../../jetstream.ts";
import { print, printJson, warn } from "../../output.ts";
import { showProgress } from "../../progress.ts";
import { builtinSinks } from "../../sinks.ts";
import type { RunFlags } from "./command.ts";
import { progressText, resultLines } from "./text.ts";

/** Where there is no terminal for a bar, how often a line says how far the run is. */
const LOG_PROGRESS_MS = 15_000;
const EXIT_GRACE_MS = 1000;

export async function run(config: string, { resume, dir, spool, json }: RunFlags): Promise<void> {
  const { signal } = catchInterrupt();
  const sinks = await spoolSinks({ spool });
  const options = { resume, dir, sinks, signal, builtins: builtinSinks({ json }), onWarning: warn };
  try {
    const opened = await starting(() => openRun(config, options));
    // A stray error from the user's own modules is a crash too, and the sinks must hear of it.
    process.on("uncaughtException", opened.fail);
    const result = await withProgress(opened);
    const { name, progress } = opened;
    const { status, error = null, scores, delivery } = result;
    const data = { name, dir: opened.dir, status, error, episodes: progress.episodes, failed: progress.failed, scores };
    if (json) await printJson(JSON.stringify({ ...data, sinks: delivery.sinks }));
    else await print(resultLines(opened, result).join("\n"));
    conclude(result);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof StartError && error.cause instanceof ConfigError)) throw error;
    throw new StartError(`cannot run ${config}\n${error.message.replace(/^/gm, "  ")}`, { cause: error });
  } finally {
    // A module may have left a timer or a socket open.
    setTimeout(() => process.stdout.write("", () => process.exit()), EXIT_GRACE_MS).unref();
  }
}

async function withProgress(opened: OpenRun): Promise<RunResult> {
  const { progress } = opened;
  const hideBar = showProgress(() => ({ fraction: progress.done / (progress.total || 1), text: progressText(opened) }));
  const timer = process.stderr.isTTY ? undefined : setInterval(() => warn(progressText(opened)), LOG_PROGRESS_MS);
  try {
    return await opened.start();
  } finally {
    hideBar();
    clearInterval(timer);
  }
}

function conclude({ status, error, delivery }: RunResult): void {
  const unsent = delivery.sinks.some((sink) => sink.pending + sink.dropped > 0 || !sink.finished);
  const setAside = delivery.sinks.some((sink) => sink.set_aside > 0);
  const again = "run the same command with --resume.";
  if (status === "interrupted") warn(`Interrupted. To go on, ${again}`);
  else if (status === "failed") warn(`episodekit: ${error}\nOnce that is put right, ${again}`);
  else if (unsent) warn(`Not everything is delivered. To send the rest, ${again}`);
  if (status === "failed" || unsent || setAside || delivery.rejected > 0) process.exitCode ||= EXIT.incomplete;
}
