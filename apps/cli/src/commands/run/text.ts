import type { AgentScores, OpenRun, RunResult } from "@episodekit/orchestrator";
import { accountLines } from "../../accounts.ts";
import { fit, header, paint, section, table } from "../../layout.ts";
import { counted } from "../../output.ts";

export function progressText({ kind, progress }: OpenRun): string {
  const { done, total, episodes, failed, inFlight } = progress;
  const where =
    kind === "train" ? `step ${done}/${total}, ${counted(episodes, "episode")}` : `${done}/${total} episodes`;
  return `${where}, ${failed} failed, ${inFlight} in flight`;
}

export function resultLines({ name, kind, progress }: OpenRun, { status, scores, delivery }: RunResult): string[] {
  const { done, total, episodes, failed } = progress;
  const extent = kind === "train" ? `${done} of ${counted(total, "step")}, ` : done < total ? `${done} of ` : "";
  const count = counted(kind === "train" ? episodes : total, "episode");
  return [
    `${paint("bold", `${fit(name, 60)} ${status}:`)} ${extent}${count}, ${failed} failed`,
    ...scores.filter((agent) => agent.trainable).flatMap((agent) => scoreLines(agent, kind)),
    ...section(
      "Sinks",
      accountLines(delivery.sinks).map((line) => line.trimStart()),
    ),
  ];
}

function scoreLines(
  { env, agent, groupSize, average, effectiveAverage, pass, dropped }: AgentScores,
  kind: string,
): string[] {
  const differs = effectiveAverage !== undefined && effectiveAverage !== average;
  const rows = pass.map(({ k, any, all, groups }) => [`${k}`, any.toFixed(3), all.toFixed(3), `${groups}`]);
  return section(`${fit(env, 40)}: ${fit(agent, 30)}${kind === "train" ? ", at the latest eval" : ""}`, [
    `avg@${groupSize} ${Number.isNaN(average) ? "-" : average.toFixed(3)}${differs ? `, or ${effectiveAverage.toFixed(3)} without the failures` : ""}`,
    ...(dropped ? [`${dropped.traces} of ${dropped.of} traces were dropped, and count in none of these figures`] : []),
    ...(rows.length > 0 ? table([header("k", "pass@k", "pass^k", "tasks"), ...rows], "r") : []),
  ]);
}
