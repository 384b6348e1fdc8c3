import type { RunStatus } from "@episodekit/jetstream";
import { EXIT, starting } from "../../exit.ts";
import { loadJetStream, statusJson, statusText } from "../../jetstream.ts";
import { counted, print, printJson, warn } from "../../output.ts";
import { showProgress } from "../../progress.ts";
import type { FinishFlags } from "./command.ts";

export async function run({ spool, status, error, deadline, json }: FinishFlags): Promise<void> {
  const { finishRun } = await loadJetStream();
  let latest: RunStatus | undefined;
  const onProgress = (now: RunStatus) => {
    latest = now;
  };
  const stopProgress = showProgress(() => {
    if (!latest) return { text: "adding up the run" };
    const pending = Math.max(0, ...latest.sinks.map((sink) => sink.pending));
    return { fraction: 1 - pending / Math.max(1, latest.episodes), text: `${counted(pending, "episode")} pending` };
  });
  const options = { status, error, deadlineMs: deadline * 1000, onProgress };
  const result = await starting(() => finishRun(spool, options)).finally(stopProgress);
  await (json ? printJson(statusJson(result)) : print(statusText(result)));

  const { sinks } = result;
  const unsent = sinks.length === 0 || sinks.some(({ finished }) => !finished);
  if (unsent) warn("The end is spooled, and relays will deliver it. To wait for them, run the same command again.");
  if (unsent || sinks.some((sink) => sink.set_aside + sink.dropped > 0)) process.exitCode ||= EXIT.incomplete;
}
