import { format } from "@episodekit/aggregates";
import { type InputFlags, openInput } from "../../input.ts";
import { print, printJson, warn } from "../../output.ts";
import { type Row, toRow } from "./row.ts";

export async function run(paths: readonly string[], flags: InputFlags & { readonly json?: boolean }): Promise<void> {
  // The key of a task that recorded none is a hash, which depends on how its numbers were spelled.
  const input = await openInput(paths, flags, { exact: flags.json === true || flags.tasks !== undefined });
  const text = flags.json ? undefined : await import("./text.ts");
  let describe: ((row: Row) => string) | undefined;
  let listed = 0;
  for await (const item of input) {
    const row = toRow(item, flags);
    if (text && !describe) {
      const layout = text.chooseLayout(row, input.runs);
      describe = layout.describe;
      // A script that counts or cuts the lines gets episodes only.
      if (process.stdout.isTTY) await print(layout.heading);
    }
    if (!(await (describe ? print(describe(row)) : printJson(JSON.stringify(row))))) return;
    listed++;
  }
  if (input.filtered > 0 && !flags.json) {
    warn(`${format.count(listed)} of ${format.plural(listed + input.filtered, "episode")} matched.`);
  }
}
