import { defineSink } from "@episodekit/sink";
import { print } from "../../output.ts";
import { curveHeading, curveLine, exampleLines } from "./text.ts";

/** The demo's console: one episode in full, then a line for each step. A line for each episode would be hundreds. */
export const tourSink = defineSink({
  name: "console",
  batching: { lingerMs: 0 },
  open() {
    let introduced = false;
    return {
      async write(batch) {
        if (batch.type === "metrics") {
          await print(curveLine(batch.step ?? 0, batch.values["train/agg/all/solver/reward/mean"] ?? 0));
          return;
        }
        const [first] = batch.episodes;
        const shown = first && !introduced ? first : undefined;
        introduced = true;
        if (shown) await print([...exampleLines(shown), ...curveHeading()].join("\n"));
        return { skipped: batch.episodes.filter((episode) => episode !== shown).map(({ id }) => id) };
      },
    };
  },
});
