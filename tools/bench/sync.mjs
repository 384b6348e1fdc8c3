// `node tools/bench/sync.mjs FILE`: what syncing the spool costs `log`, by timing it with and without. Prints JSON.
import { open, readFile } from "node:fs/promises";
import { createMonitor } from "@episodekit/monitor";
import { inScratch } from "./processes.mjs";

const AWAITED = 300;
const [file] = process.argv.slice(2);
const lines = (await readFile(file, "utf8")).trimEnd().split("\n");
// A sink that never opens leaves the disk to the spool.
const sink = { apiVersion: 1, name: "absent", open: () => new Promise(() => {}) };

function measure() {
  return inScratch(async (dir) => {
    const monitor = await createMonitor({ dir, sinks: [sink] });
    const start = performance.now();
    for (const line of lines.slice(0, AWAITED)) await monitor.log(line);
    const middle = performance.now();
    await monitor.log(lines.slice(AWAITED));
    const result = { eachAwaitedMs: (middle - start) / AWAITED, restTogetherMs: performance.now() - middle };
    await monitor.close({ deadlineMs: 0 });
    return result;
  });
}

await measure();
const synced = await measure();
const handle = await open(file);
Object.assign(Object.getPrototypeOf(handle), { datasync: async () => {}, sync: async () => {} });
await handle.close();
console.log(JSON.stringify({ episodes: lines.length, synced, unsynced: await measure() }));
