import { printable } from "@episodekit/sink";
import { type AccountOptions, listRuns, type PullProgress, pull } from "@episodekit/sink-platform/pull";
import { errorMessage } from "@episodekit/utils";
import { EXIT, isStartError, StartError } from "../../exit.ts";
import { catchInterrupt } from "../../interrupt.ts";
import { fit, header, paint, table } from "../../layout.ts";
import { counted, print, printJson, warn } from "../../output.ts";
import { showProgress } from "../../progress.ts";
import type { PullFlags } from "./command.ts";

const REMINDER_MS = 30_000;

export async function run(given: string | undefined, flags: PullFlags): Promise<void> {
  const { out, list, team, context, json } = flags;
  let remindAt = 0;
  function onRetry(problem: string) {
    if (performance.now() < remindAt) return;
    remindAt = performance.now() + REMINDER_MS;
    warn(`Will try again: ${problem}`);
  }
  const account = { team, context, onRetry };
  if (list && given === undefined && out === undefined) return showRuns(account, flags);
  if (list || !given || !out) throw new StartError("Give a run's id and --out DIR, or else --list.");
  const id = /^https?:.*\/dashboard\/(?:evaluations|training)\/([^/?#]+)/.exec(given)?.[1] ?? given;

  const { signal } = catchInterrupt();
  let progress: PullProgress = { episodes: 0, expected: null };
  const stopProgress = showProgress(() => ({
    fraction: progress.expected ? progress.episodes / progress.expected : undefined,
    text: counted(progress.episodes, "episode"),
  }));
  try {
    const result = await pull(id, { ...account, out, signal, onProgress: (now) => (progress = now) }).finally(
      stopProgress,
    );
    for (const note of result.notes) warn(note);
    if (!result.complete) process.exitCode = EXIT.incomplete;
    const metrics = result.metrics > 0 ? ` and ${counted(result.metrics, "row")} of metrics` : "";
    const pulled = `${counted(result.episodes, "episode")} (${result.added} new)${metrics} in ${printable(out)}`;
    await (json ? printJson(JSON.stringify(result)) : print(`${paint("bold", fit(result.name ?? id, 60))}: ${pulled}`));
  } catch (error) {
    if (isStartError(error)) throw error;
    if (signal.aborted) return;
    warn(`episodekit: ${errorMessage(error)}\nWhat was pulled is kept. The same command resumes.`);
    process.exitCode = EXIT.incomplete;
  }
}

async function showRuns(account: AccountOptions, { limit, json }: PullFlags): Promise<void> {
  const runs = await listRuns({ ...account, limit });
  if (runs.length === 0) return warn("This account has no runs. For a team's, give --team.");
  if (json) {
    for (const run of runs) await printJson(JSON.stringify(run));
    return;
  }
  const rows = runs.map(({ id, kind, status, created_at, name, model, environments }) => [
    printable(id),
    ...[kind, status, created_at?.slice(0, 16), name, model, environments.join(", ")].map((cell) =>
      fit(cell ?? "-", 40),
    ),
  ]);
  const names = header("id", "kind", "status", "created", "name", "model", "environments");
  await print(table([names, ...rows], "lllllll").join("\n"));
}
