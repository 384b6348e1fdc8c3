import type { Dimension } from "@episodekit/aggregates";
import type { StatsQuestion } from "@episodekit/dataset";
import { stringifyExact } from "@episodekit/schema";
import { type InputFlags, openInput } from "../../input.ts";
import { print, printJson } from "../../output.ts";

interface Flags extends InputFlags, StatsQuestion {
  readonly json?: boolean;
}

/** A person is shown these unasked where a run has several, because a mean across them says little. */
const TELLING: readonly Dimension[] = ["kind", "env", "category", "agent"];

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const { by = [] } = flags;
  const input = await openInput(paths, flags);
  const report = await input.ask((dataset) =>
    dataset.stats({ ...flags, by: flags.json || by.length > 0 ? by : TELLING }),
  );
  if (flags.json) {
    await printJson(stringifyExact(report));
  } else {
    const { describeStats } = await import("./text.ts");
    await print(describeStats(report, input.runs, by).join("\n"));
  }
}
