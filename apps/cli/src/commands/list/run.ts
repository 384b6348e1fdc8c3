import type { ListQuestion, ListRow } from "@episodekit/dataset";
import { format } from "@episodekit/utils";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { print, printJson, warn } from "../../output.ts";

export async function run(
  paths: readonly string[],
  flags: InputFlags & ListQuestion & { readonly json?: boolean },
): Promise<void> {
  const input = await openInput(paths, flags);
  const text = flags.json ? undefined : await import("./text.ts");
  await input.ask(async (dataset) => {
    let describe: ((row: ListRow) => string) | undefined;
    let [listed, traces, dropped] = [0, 0, 0];
    for await (const row of dataset.list(flags)) {
      if (text && !describe) {
        const layout = text.chooseLayout(row, input.runs, flags.sort?.replace(/^-/, ""));
        describe = layout.describe;
        // A script that counts or cuts the lines gets episodes only.
        if (process.stdout.isTTY) await print(layout.heading);
      }
      if (!(await (describe ? print(describe(row)) : printJson(JSON.stringify(row))))) return;
      listed++;
      traces += row.num_traces;
      dropped += row.trace_dropped.filter((reason) => reason !== null).length;
    }
    if (dropped > 0 && !flags.json) {
      warn(
        `Dropped: ${format.count(dropped)} of ${format.plural(traces, "listed trace")} (${format.share(dropped / traces)}).`,
      );
    }
    input.noteLeftOut();
    if (listed === flags.limit) return;
    if (input.filtered > 0 && !flags.json) {
      warn(`${format.count(listed)} of ${format.plural(listed + input.filtered, "episode")} matched.`);
    }
  });
}
