import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SavedRun } from "@episodekit/reader";
import { runsWrittenNear } from "@episodekit/reader/follow";
import { isRecord } from "@episodekit/utils";
import type { Alert, PushWarning } from "../types.ts";
import type { LeftOpen } from "./after-exit.ts";
import type { JobExit } from "./job.ts";

const NAMED_RUNS = 3;

/** Says that the job has written no episode under the path, and where runs are being written instead. */
export async function noRunNotice(path: string, startedAt: number, { exited }: { exited: boolean }) {
  const nearby = await runsWrittenNear(path, startedAt).catch(() => []);
  const minutes = Math.round((Date.now() - startedAt) / 60_000);
  const fact = exited
    ? `The job wrote no episode at or under ${path}, so nothing was sent.`
    : `In ${minutes} minutes the job has written no episode at or under ${path}, so nothing has been sent.`;
  const names = nearby.slice(0, NAMED_RUNS).join(", ");
  const advice =
    nearby.length > 0
      ? ` Episodes were written to ${names}. To deliver them, run episodekit ${exited ? "push" : "watch"} ${nearby[0]} with the same --sink${exited ? "" : " and no command"}.`
      : exited
        ? ` If it only submits a job, follow that with no command: episodekit watch ${path} --sink ...`
        : "";
  return { warning: { code: "no_run", message: fact + advice } satisfies PushWarning, nearby };
}

/** Undefined unless the run's config or folder shows that its writer uploads it to the Platform by itself. */
export function uploaderNotice({ path, label, config }: SavedRun): PushWarning | undefined {
  const { monitors, prime_monitor, push } = isRecord(config) ? config : {};
  const prime = isRecord(monitors) ? monitors.prime : undefined;
  const uploads = prime === undefined ? existsSync(join(path, "monitors/prime/run.json")) : Boolean(prime);
  const remedy = uploads
    ? "add --no-monitors.prime to its command"
    : prime_monitor
      ? "take prime_monitor out of its config"
      : push === true && "add --no-push to its command";
  if (!remedy) return undefined;
  const message = `${label}: the job's own uploader is on too, so the Prime Platform gets a copy of the run that episodekit does not redact. To turn it off, ${remedy}.`;
  return { code: "own_uploader", message };
}

const REASONS: Record<LeftOpen, string> = {
  "not-written": "the job wrote no episode to it and its work is not done, as when a job only submits another",
  "other-writer": "it is still being written",
  unfinished: "processes that the job left may have more to write",
};

export function leftOpenNotice(label: string, why: LeftOpen): PushWarning {
  const message = `${label} stays open, since ${REASONS[why]}. To follow it to its end, run episodekit watch ${label} with the same flags and no command.`;
  return { code: "left_open", message };
}

export const howItExited = ({ code, signal }: JobExit) =>
  signal ? `was killed by ${signal}` : `exited with status ${code}`;

/** With no `status` the run stays open. */
export function endedAlert(run: string, exit: JobExit, status: Alert["status"] = "open"): Alert {
  const outcome = { open: "stays open", completed: "is completed", failed: "has failed", cancelled: "is cancelled" }[
    status
  ];
  return { code: "ended", run, status, text: `${run}: the job ${howItExited(exit)}, and the run ${outcome}.` };
}
