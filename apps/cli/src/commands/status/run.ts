import { stat } from "node:fs/promises";
import { findSpools, readStatus, type Status } from "@episodekit/monitor";
import { defaultStateFolder } from "@episodekit/push";
import { printable } from "@episodekit/sink";
import { accountLines } from "../../accounts.ts";
import { EXIT, starting } from "../../exit.ts";
import { fit, paint } from "../../layout.ts";
import { counted, print, printJson, warn } from "../../output.ts";

export async function run({ state, json }: { readonly state?: string; readonly json?: boolean }): Promise<void> {
  if (state !== undefined) await starting(() => stat(state));
  const folder = state ?? defaultStateFolder();
  const dirs = await starting(() => findSpools(folder));
  if (dirs.length === 0) warn(`Nothing has been pushed with the state in ${folder}.`);
  for (const [index, dir] of dirs.entries()) {
    const status = await readStatus(dir).catch((error) => {
      warn(`episodekit: ${error.message}`);
      process.exitCode = EXIT.incomplete;
    });
    if (status) await (json ? printJson(asJson(status)) : print(`${index > 0 ? "\n" : ""}${asText(status)}`));
  }
}

function asJson({ run, dir, summary, sinks, set_aside }: Status): string {
  return JSON.stringify({ name: run.name, state: dir, episodes: summary.episodes, sinks, set_aside });
}

function asText({ run, dir, summary, sinks, set_aside }: Status): string {
  return [
    `${paint("bold", fit(run.name, 60))}: ${counted(summary.episodes, "episode")}  ${paint("dim", printable(dir))}`,
    ...accountLines(sinks),
    ...set_aside.flatMap(({ sink, id, reason, file }) => [
      printable(`  set aside by ${sink}: ${id}: ${reason}`),
      paint("dim", printable(`    ${file}`)),
    ]),
  ].join("\n");
}
