import { conditionFields, FieldCheck } from "@episodekit/aggregates/tables";
import { itemFilter, prepareFilter, readLabels } from "@episodekit/dataset";
import { PushConfigError, type PushOptions } from "@episodekit/push";
import type { ProblemItem, SavedRun } from "@episodekit/reader";
import { StartError } from "../../exit.ts";
import { spoolSinks } from "../../jetstream.ts";
import { formatProblem, noteUnreadFiles, warn } from "../../output.ts";
import { secretsOf } from "../../redaction.ts";
import { openRejects } from "../../rejects.ts";
import { builtinSinks } from "../../sinks.ts";
import type { PushFlags } from "./flags.ts";

/** How many episodes are named as set aside, and as not logged. The result counts them all. */
const MAX_EPISODES_NAMED = 20;
/** A live run is not read to its end for days, so a field that this many episodes lack is named early. */
const EPISODES_BEFORE_FIELD_WARNING = 100;

/** The library's options for the flags that `push` and `watch` share, and the check of the fields in `--where`. */
export async function deliveryOptions(flags: PushFlags, { say = warn, live = flags.follow } = {}) {
  const sinks = [...(flags.sink ?? []), ...(await spoolSinks(flags))];
  if (sinks.length === 0) throw new StartError("Say where to deliver, with --sink or --spool.");
  const secrets = await secretsOf(flags);
  let keep: ((problem: ProblemItem) => void) | undefined;
  const named = { set_aside: 0, invalid: 0 };
  await prepareFilter(flags);
  const [wanted, labels] = [itemFilter(flags), await readLabels(flags.labels)];
  const names = conditionFields({ where: flags.where });
  const late = names.find((name) => name === "attempt" || name === "superseded");
  if (late) {
    throw new StartError(
      `Episodes are delivered as they are read, before ${late} is known. Push a file that export has made with this filter.`,
    );
  }
  const fields = new FieldCheck(names);
  let seen = 0;
  const filter: PushOptions["filter"] =
    wanted &&
    ((item, run) => {
      const context = { run: { name: run.name, label: run.label }, labels: labels.get(item.episode.id) };
      fields.addEpisode(item.episode, context);
      if (live && ++seen === EPISODES_BEFORE_FIELD_WARNING && fields.problem) say(`--where, so far: ${fields.problem}`);
      return wanted(item, context);
    });
  const options = {
    sinks,
    builtins: builtinSinks({ json: flags.json }),
    state: flags.state,
    run: { name: flags.name, model: flags.model, environments: flags.env },
    filter,
    onlyEnvironments: flags.envs,
    metrics: flags.metrics,
    keepOpen: flags.keepOpen,
    // A run that a misspelt field has left empty must still be able to take its episodes.
    mayEnd: () => fields.problem === undefined,
    status: flags.status,
    fresh: flags.fresh,
    retry: flags.retry,
    redact: flags.redact && { secrets },
    deadlineMs: flags.deadline * 1000,
    maxSpoolBytes: flags.maxSpool && flags.maxSpool * 2 ** 20,
    async onRuns(runs: readonly SavedRun[]) {
      if (process.stderr.isTTY) noteUnreadFiles(runs);
      if (flags.rejects !== undefined) keep = await openRejects(flags.rejects, runs, flags.labels);
    },
    onProblem(problem) {
      keep?.(problem);
      say(formatProblem(problem));
    },
    onWarning({ code, message }) {
      if ((code !== "set_aside" && code !== "invalid") || ++named[code] <= MAX_EPISODES_NAMED) say(message);
    },
  } satisfies PushOptions;
  return { options, fields };
}

/** Throws again, with the library's "could not start" as the command's. */
export function rethrow(error: unknown): never {
  throw error instanceof PushConfigError ? new StartError(error.message, { cause: error }) : error;
}

/** A sink that hangs may hold a socket or a timer, and stdin may still be open. */
export function exitSoon(): void {
  process.stdout.write("", () => setTimeout(() => process.exit(), 500).unref());
}
