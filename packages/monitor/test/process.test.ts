// What only a whole process can show. These run the built package.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { readStatus } from "../src/index.ts";

async function script(body, { onStart } = {}) {
  const dir = scratch();
  const source = `
    import { createMonitor } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const sink = (name, write, batching) => ({ apiVersion: 1, name, batching, open: () => ({ write }) });
    const down = sink("down", () => Promise.reject(new Error("down")), { lingerMs: 0 });
    const hung = sink("hung", () => new Promise(() => {}), { lingerMs: 0 });
    const episode = (n, prompt = "") => ({ id: "e" + n, task: { type: "Task", data: { prompt } }, traces: [] });
    const open = (...sinks) => createMonitor({ sinks, dir: ${JSON.stringify(dir)} });
    ${body}`;
  const args = ["--expose-gc", "--input-type=module", "--eval", source];
  const running = promisify(execFile)(process.execPath, args, { timeout: 55_000 });
  onStart?.(running.child);
  return { dir, ...(await running) };
}

test("a process that is done exits, whatever its sinks are waiting for, and loses nothing", async () => {
  const { dir } = await script(`
    const monitor = await open(down, hung, sink("lingering", async () => {}, { lingerMs: 3_600_000 }));
    await monitor.log(episode(0));`);
  expect((await readStatus(dir)).sinks.map(({ pending }) => pending)).toEqual([1, 1, 1]);
});

test("a process that awaits finish lives until it returns", async () => {
  const { stdout, stderr } = await script(`
    const monitor = await open(down, hung);
    await monitor.log(episode(0));
    console.log((await monitor.finish({ deadlineMs: 300 })).sinks.length);`);
  expect(stdout).toBe("2\n");
  expect(stderr).toMatch(/^(episodekit: down: will try again: down\n)?$/);
});

test("a process whose stderr is closed outlives the monitor's warnings", async () => {
  const body = `
    const monitor = await open();
    for (let n = 0; n < 5; n++) await monitor.log([null, null, episode(n)]);
    const { summary, rejected } = await monitor.finish();
    console.log(summary.episodes, rejected);`;
  expect((await script(body, { onStart: (child) => child.stderr.destroy() })).stdout).toBe("5 10\n");
});

test("memory does not grow with an outage", async () => {
  const { stdout } = await script(`
    const monitor = await open(down, hung);
    const used = [];
    for (let n = 0; n < 120; n++) {
      await monitor.log(episode(n, String(n % 10).repeat(1e6)));
      if (n !== 39 && n !== 119) continue;
      gc();
      gc();
      const { heapUsed, external } = process.memoryUsage();
      used.push(heapUsed + external);
    }
    console.log(used[1] - used[0]);`);
  expect(Number.parseInt(stdout, 10)).toBeLessThan(20e6);
});
