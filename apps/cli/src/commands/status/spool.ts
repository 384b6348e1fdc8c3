import { starting } from "../../exit.ts";
import { loadJetStream, statusJson, statusText } from "../../jetstream.ts";
import { print, printJson, warn } from "../../output.ts";

export async function run({ spool, json }: { readonly spool: string; readonly json?: boolean }): Promise<void> {
  const { readRuns } = await loadJetStream();
  const runs = await starting(() => readRuns(spool));
  if (runs.length === 0) warn("Nothing has been logged to this spool.");
  else if (json) await printJson(runs.map(statusJson).join("\n"));
  else await print(runs.map(statusText).join("\n\n"));
}
