import { starting } from "../../exit.ts";
import { loadJetStream, statusJson, statusText } from "../../jetstream.ts";
import { print, warn } from "../../output.ts";

export async function run({ spool, json }: { readonly spool: string; readonly json?: boolean }): Promise<void> {
  const { readRuns } = await loadJetStream();
  const runs = await starting(() => readRuns(spool));
  if (runs.length === 0) warn("Nothing has been logged to this spool.");
  else await print(json ? runs.map(statusJson).join("\n") : runs.map(statusText).join("\n\n"));
}
