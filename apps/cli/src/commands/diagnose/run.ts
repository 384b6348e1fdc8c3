import { EXIT } from "../../exit.ts";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { print, printJson } from "../../output.ts";
import { describeDiagnosis } from "./text.ts";

interface Flags extends InputFlags {
  readonly json?: boolean;
  readonly details?: boolean;
  readonly allEpisodes?: boolean;
  readonly failOnFindings?: boolean;
}

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const input = await openInput(paths, flags);
  const diagnosis = await input.ask((dataset) => dataset.diagnose(flags));
  if (flags.failOnFindings && diagnosis.findings.length > 0) process.exitCode ||= EXIT.incomplete;
  if (flags.json) await printJson(JSON.stringify(diagnosis));
  else await print(describeDiagnosis(diagnosis, input.runs, flags.details).join("\n"));
}
