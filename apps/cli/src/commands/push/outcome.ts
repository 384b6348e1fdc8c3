import type { PushResult } from "@episodekit/push";
import { accountLines } from "../../accounts.ts";
import { EXIT } from "../../exit.ts";
import { fit, paint } from "../../layout.ts";
import { counted, describeNonFinite, print, printJson, warn } from "../../output.ts";
import { describeRedaction } from "../../redaction.ts";
import type { PushFlags } from "./flags.ts";

const ALREADY_DELIVERED = `Already delivered, so nothing was sent. The destinations were not looked at.
To send it again to one sink, add a new id to it, as in --sink NAME,id=again. To start over for all, add --fresh.`;

export function resultJson({ name, state, episodes, rejected, nonFinite, redaction, sinks }: PushResult): string {
  return JSON.stringify({ name, state, episodes, rejected, non_finite: nonFinite, redaction, sinks });
}

/** The run's line, and one for each sink. */
export function resultText({ name, episodes, rejected, sinks }: PushResult, { plain = false } = {}): string {
  const counts = [counted(episodes, "episode"), ...(rejected > 0 ? [`${rejected.toLocaleString("en")} rejected`] : [])];
  const title = plain ? fit(name, 60) : paint("bold", fit(name, 60));
  return [`${title}: ${counts.join(", ")}`, ...accountLines(sinks)].join("\n");
}

/** What `push` and `watch` both have to say beside the accounts. */
export function resultNotes(result: PushResult): string[] {
  const { filtered, nonFinite, redaction, alreadyDelivered, error, inputFault, state, sinks } = result;
  const finishedWithout = sinks.some((sink) => sink.name === "platform" && sink.finished && sink.set_aside > 0);
  return [
    filtered > 0 && `The filters left out ${counted(filtered, "episode")}.`,
    !alreadyDelivered && describeRedaction(redaction),
    nonFinite > 0 && describeNonFinite(nonFinite),
    error,
    inputFault && `${inputFault}, so the remote run is left open.`,
    sinks.some((sink) => sink.set_aside > 0) &&
      `--retry sends again what is set aside${finishedWithout ? ", on the Platform to a second run, since this one has ended" : ""}. To see it: episodekit status --state ${state}`,
  ].filter((note) => typeof note === "string");
}

/** Says where things went and what is left to do, and sets the exit status. */
export async function conclude(result: PushResult, { json, fresh }: PushFlags) {
  const { state, sinks } = result;
  if (!result.complete) process.exitCode ||= EXIT.incomplete;
  if (result.error !== undefined) return warn(`episodekit: ${result.error}`);
  await (json ? printJson(resultJson(result)) : print(resultText(result)));
  if (state === null) warn("There is no episode to push, so nothing was sent.");
  else if (result.alreadyDelivered) warn(ALREADY_DELIVERED);
  for (const note of resultNotes(result)) warn(note);

  const resume = `To resume, run the same command again${fresh ? " without --fresh" : ""}.`;
  if (result.unsent) warn(`Not everything is delivered. ${resume}`);
  else if (process.exitCode === EXIT.interrupted) warn(`Interrupted. ${resume}`);
  if (result.inputFault && state !== null) {
    warn(`Push it again once it is whole. To end it as it is, push with no PATH and: --state ${state} --status failed`);
  }
  if (sinks.some((sink) => sink.dropped + sink.dropped_metrics > 0)) {
    warn("To fill in what was dropped, push the run's PATH with this state.");
  }
}
