import type { PushResult } from "@episodekit/push";
import { accountLines, counted } from "../../accounts.ts";
import { EXIT } from "../../exit.ts";
import { fit, paint } from "../../layout.ts";
import { print, printJson, warn } from "../../output.ts";
import type { PushFlags } from "./flags.ts";

const ALREADY_DELIVERED = `Already delivered, so nothing was sent. The destinations were not looked at.
To send it again to one sink, add a new id to it, as in --sink NAME,id=again. To start over for all, add --fresh.`;

/** Says where things went and what is left to do, and sets the exit status. */
export async function conclude(result: PushResult, { json, fresh }: PushFlags) {
  const { name, state, episodes, rejected, sinks, unsent } = result;
  if (!result.complete) process.exitCode ||= EXIT.incomplete;
  if (result.error !== undefined) return warn(`episodekit: ${result.error}`);
  if (json) {
    await printJson(JSON.stringify({ name, state, episodes, rejected, sinks }));
  } else {
    const counts = [
      counted(episodes, "episode"),
      ...(rejected > 0 ? [`${rejected.toLocaleString("en")} rejected`] : []),
    ];
    await print([`${paint("bold", fit(name, 60))}: ${counts.join(", ")}`, ...accountLines(sinks)].join("\n"));
  }
  if (state === null) warn("There is no episode to push, so nothing was sent.");
  else if (result.alreadyDelivered) warn(ALREADY_DELIVERED);

  const dropped = sinks.some((sink) => sink.dropped > 0);
  const setAside = sinks.some((sink) => sink.set_aside > 0);
  const resume = `To resume, run the same command again${fresh ? " without --fresh" : ""}.`;
  if (unsent) warn(`Not everything is delivered. ${resume}`);
  else if (process.exitCode === EXIT.interrupted) warn(`Interrupted. ${resume}`);
  if (dropped) warn("To fill in what was dropped, push the run's PATH with this state.");
  if (setAside) warn(`--retry sends again what is set aside. To see it: episodekit status --state ${state}`);
}
