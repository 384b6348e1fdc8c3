import { existsSync } from "node:fs";
import { type PushResult, watch } from "@episodekit/push";
import { findRuns } from "@episodekit/reader";
import { errorMessage } from "@episodekit/utils";
import type { Command } from "commander";
import { StartError } from "../../exit.ts";
import { keepHeapSmall } from "../../heap.ts";
import { catchInterrupt } from "../../interrupt.ts";
import { printJson, warn } from "../../output.ts";
import { deliveryOptions, exitSoon, rethrow } from "../push/delivery.ts";
import type { PushFlags } from "../push/flags.ts";
import { resultJson, resultNotes, resultText } from "../push/outcome.ts";
import { HIDDEN, pushCommand, secretsOf } from "./push-command.ts";

interface WatchFlags extends PushFlags {
  readonly alert?: readonly string[];
  readonly onAlert?: readonly string[];
  readonly stall: number;
}

export async function run(
  path: string,
  job: readonly string[],
  flags: WatchFlags,
  { command, descriptors }: { readonly command: Command; readonly descriptors: readonly number[] },
): Promise<void> {
  // The watcher runs for days beside a job, but must also keep up with it.
  keepHeapSmall(150);
  const dashes = process.argv.indexOf("--");
  if (dashes !== (job.length === 0 ? -1 : process.argv.length - job.length - 1)) {
    throw new StartError(
      "Give one PATH, and then any job after --, as in: watch outputs --sink platform -- vf-eval ...",
    );
  }
  if (flags.source) throw new StartError("watch follows verifiers and prime-rl. For another tool's log, use push.");
  // The job's own output goes to the same place.
  const say = (message: string) => warn(`episodekit: ${message}`);
  const { options, fields } = await deliveryOptions(flags, { say, live: true });
  if (flags.rejects !== undefined) await options.onRuns(await findRuns(path).catch(() => []));
  // A scheduler ends the job when this process ends, so nothing that a sink leaves uncaught may end it.
  process.on("uncaughtException", (error) => say(`carrying on after an unexpected error: ${errorMessage(error)}`));

  const secrets = await secretsOf(options).catch(() => []);
  const signal = job.length === 0 ? catchInterrupt().signal : undefined;
  const alerts = { alertUrls: flags.alert, alertCommands: flags.onAlert, stallMs: flags.stall * 60_000 };
  const { exitCode, runs } = await watch(path, job, { ...options, ...alerts, descriptors, signal }).catch(rethrow);
  process.exitCode = exitCode;
  for (const result of runs) {
    if (flags.json) await printJson(resultJson(result));
    else if (result.state !== null) say(resultText(result, { plain: true }));
    for (const note of resultNotes(result)) say(note);
    const advice = adviceOn(result, flags, fields.problem);
    if (!advice) continue;
    const push = pushCommand(advice.path, command, advice.flags, secrets);
    say(`${advice.text}${push.includes(HIDDEN) ? ` (put your own values for ${HIDDEN})` : ""}\n  ${push}`);
  }
  exitSoon();
}

interface Advice {
  readonly text: string;
  /** The rest is for the `push` that the text leads up to. */
  readonly path?: string;
  readonly flags: readonly string[];
}

function adviceOn(result: PushResult, { keepOpen }: PushFlags, misspelt: string | undefined): Advice | undefined {
  const { path, state, status, unsent, error, inputFault, sinks } = result;
  const retry = sinks.some((sink) => sink.set_aside > 0) ? ["--retry"] : [];
  const flags = [...retry, ...(status ? ["--status", status] : ["--keep-open"])];
  const fault = error ?? inputFault;
  if (fault !== undefined && state !== null && !existsSync(path ?? "")) {
    const text = `Its last episodes may be missing. Put ${path} back and push it, or else deliver what was read:`;
    return { text, flags: ["--state", state, ...flags] };
  }
  if (misspelt) return { text: `${misspelt} So the run stays open. To complete it, correct --where in:`, path, flags };
  const dropped = sinks.some((sink) => sink.dropped + sink.dropped_metrics > 0);
  if (unsent || dropped || retry.length > 0 || fault !== undefined) {
    const text = `Not everything is delivered${status || keepOpen ? "" : ", and the run stays open"}. To complete it:`;
    return { text, path, flags };
  }
  if (status || keepOpen) return undefined;
  const text = "The run stays open, and watching it again continues it. To end it instead:";
  return { text, path, flags: ["--status", "cancelled"] };
}
