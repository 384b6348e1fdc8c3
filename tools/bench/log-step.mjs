// Logs one training step to the file and Platform sinks, and prints the longest that the event loop was held:
// `log-step.mjs FILE DIR ROUTE FORM`. It then sits idle for as long, to show what the machine itself adds.
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { createMonitor } from "@episodekit/monitor";
import { toEpisode } from "@episodekit/schema";
import fileSink from "@episodekit/sink-file";
import platformSink from "@episodekit/sink-platform";

const STEP = 256;
const [file, dir, route, form] = process.argv.slice(2);

async function watch(work) {
  const start = performance.now();
  let last = start;
  let longestMs = 0;
  const tick = () => {
    longestMs = Math.max(longestMs, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 1);
  await work();
  clearInterval(timer);
  tick();
  return { longestMs, ms: last - start };
}

const episodes = [];
for await (const line of createInterface(createReadStream(file))) {
  if (episodes.length < STEP) episodes.push(form === "parsed" ? toEpisode(line) : JSON.parse(line));
}

const monitor = await createMonitor({
  dir: join(dir, "spool"),
  run: { kind: "train", name: "bench", model: "example/policy-8b", environments: ["example-train"] },
  sinks: [
    { sink: fileSink, options: { dir: join(dir, "run") } },
    { sink: platformSink, options: { route } },
  ],
});
// A trainer opens its monitor long before its first step, and has collected the garbage of making the episodes.
await monitor.flush();
globalThis.gc();

let report;
const busy = await watch(async () => {
  await monitor.log(episodes, { step: 1, kind: "train" });
  report = await monitor.flush();
});
const idle = await watch(() => setTimeout(busy.ms));
await monitor.finish();
console.log(JSON.stringify({ busy, idle, delivered: Math.min(...report.sinks.map((sink) => sink.delivered)) }));
