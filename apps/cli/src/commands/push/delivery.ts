import { itemFilter } from "@episodekit/dataset";
import { PushConfigError, type PushOptions } from "@episodekit/push";
import type { ProblemItem, SavedRun } from "@episodekit/reader";
import { StartError } from "../../exit.ts";
import { formatProblem, noteUnreadFiles } from "../../input.ts";
import { spoolSinks } from "../../jetstream.ts";
import { warn } from "../../output.ts";
import { secretsOf } from "../../redaction.ts";
import { openRejects } from "../../rejects.ts";
import { builtinSinks } from "../../sinks.ts";
import type { PushFlags } from "./flags.ts";

/** `status` lists them all. */
const MAX_SET_ASIDE_SHOWN = 20;

/** The library's options for the flags that `push` and `watch` share. */
export async function deliveryOptions(flags: PushFlags, say = warn) {
  const sinks = [...(flags.sink ?? []), ...(await spoolSinks(flags))];
  if (sinks.length === 0) throw new StartError("Say where to deliver, with --sink or --spool.");
  const secrets = await secretsOf(flags);
  let keep: ((problem: ProblemItem) => void) | undefined;
  let setAside = 0;
  return {
    sinks,
    builtins: builtinSinks({ json: flags.json }),
    state: flags.state,
    run: { name: flags.name, model: flags.model, environments: flags.env },
    filter: itemFilter(flags),
    metrics: flags.metrics,
    keepOpen: flags.keepOpen,
    status: flags.status,
    fresh: flags.fresh,
    retry: flags.retry,
    redact: flags.redact && { secrets },
    deadlineMs: flags.deadline * 1000,
    maxSpoolBytes: flags.maxSpool && flags.maxSpool * 2 ** 20,
    async onRuns(runs: readonly SavedRun[]) {
      if (process.stderr.isTTY) noteUnreadFiles(runs);
      if (flags.rejects !== undefined) keep = await openRejects(flags.rejects, runs);
    },
    onProblem(problem) {
      keep?.(problem);
      say(formatProblem(problem));
    },
    onWarning({ code, message }) {
      if (code !== "set_aside" || ++setAside <= MAX_SET_ASIDE_SHOWN) say(message);
    },
  } satisfies PushOptions;
}

/** Throws again, with the library's "could not start" as the command's. */
export function rethrow(error: unknown): never {
  throw error instanceof PushConfigError ? new StartError(error.message, { cause: error }) : error;
}

/** A sink that hangs may hold a socket or a timer, and stdin may still be open. */
export function exitSoon(): void {
  process.stdout.write("", () => setTimeout(() => process.exit(), 500).unref());
}
