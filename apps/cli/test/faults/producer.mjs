// A program that uses the built library: it logs a saved run as if it were live, and prints the report.
import { createMonitor } from "@episodekit/monitor";
import { readEpisodes } from "@episodekit/reader";
import platform from "@episodekit/sink-platform";

const { path, dir, kind, route, batch } = JSON.parse(process.argv[2]);
const monitor = await createMonitor({
  dir,
  run: { kind, name: "faults", model: "tiny", environments: ["sums"] },
  sinks: [{ sink: platform, options: { route, batch, metricsPerMinute: 100_000 } }],
  backoff: { initialMs: 20, maxMs: 1000 },
});

// Episodes have ids, and may be logged again. Metrics have none, so a resumed program leaves out those that it has logged.
const resumesAt = monitor.report().summary.episodes;
let index = 0;
let previous;
for await (const { episode, step } of readEpisodes([path])) {
  const isNew = index++ >= resumesAt;
  if (kind === "train" && step !== previous && isNew) await monitor.logMetrics({ loss: 1 / (step + 1) }, { step });
  previous = step;
  await monitor.log(episode, { step });
}
console.log(JSON.stringify(await monitor.finish()));
