import type { Dimension } from "@episodekit/aggregates";
import type { StatsAnswer, StatsQuestion } from "@episodekit/dataset";
import { stringifyExact } from "@episodekit/schema";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { print, printJsonPieces } from "../../output.ts";

interface Flags extends InputFlags, StatsQuestion {
  readonly json?: boolean;
}

/** A person is shown these unasked where a run has several, because a mean across them says little. */
const TELLING: readonly Dimension[] = ["kind", "env", "category", "agent"];

const ROWS_PER_PIECE = 50;

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const { by = [] } = flags;
  const input = await openInput(paths, flags);
  const report = await input.ask((dataset) =>
    dataset.stats({ ...flags, by: flags.json || by.length > 0 ? by : TELLING }),
  );
  if (flags.json) {
    await printJsonPieces(jsonPieces(report));
  } else {
    const { describeStats } = await import("./text.ts");
    await print(describeStats(report, input.runs, by).join("\n"));
  }
}

/** A breakdown may have a row for every task. As one string, that would double the command's memory. */
function* jsonPieces({ by, ...rest }: StatsAnswer): Generator<string> {
  yield `${stringifyExact(rest).slice(0, -1)},"by":{`;
  for (const [at, [name, rows = []]] of Object.entries(by).entries()) {
    yield `${at > 0 ? "," : ""}${JSON.stringify(name)}:[`;
    for (let start = 0; start < rows.length; start += ROWS_PER_PIECE) {
      yield (start > 0 ? "," : "") + stringifyExact(rows.slice(start, start + ROWS_PER_PIECE)).slice(1, -1);
    }
    yield "]";
  }
  yield "}}";
}
