// Logs while the Platform is down, and prints the memory in use as it goes. Then waits for a line, and finishes.
import { once } from "node:events";
import { createMonitor } from "@episodekit/monitor";
import { toEpisode } from "@episodekit/schema";
import platform from "@episodekit/sink-platform";

const { dir, episodes, bytes } = JSON.parse(process.argv[2]);
const monitor = await createMonitor({ dir, sinks: [platform], backoff: { initialMs: 20, maxMs: 200 } });
const task = { type: "Task", data: {} };
const used = [];

for (let index = 1; index <= episodes; index++) {
  const nodes = [{ message: { role: "user", content: `${index} `.repeat(bytes).slice(0, bytes) } }];
  const trace = { id: `trace-${index}`, task, agent: { config: {} }, nodes, timing: { start: Date.now() / 1000 } };
  await monitor.log(toEpisode({ id: `episode-${index}`, task, traces: [trace] }));
  if (index % (episodes / 4) === 0) {
    // Buffers are freed a collection later than their owners.
    for (const _ of [1, 2]) await globalThis.gc({ type: "major", execution: "async" });
    const { heapUsed, external } = process.memoryUsage();
    used.push(heapUsed + external);
  }
}
console.log(JSON.stringify({ used, pending: monitor.report().sinks[0].pending }));
await once(process.stdin, "data");
await monitor.finish();
