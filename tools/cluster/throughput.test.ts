// `npm run bench:relay`: how fast one relay empties a backlog into each sink. It reads CPU time from Linux's /proc.
import { readFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { readRuns } from "@episodekit/jetstream";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { fixture, readLines } from "@episodekit/testkit";
import { expect, test, vi } from "vitest";
import { closedAtEnd, json, push, range, startRelay } from "./fleet.ts";
import { startNats } from "./nats.ts";
import { startS3 } from "./servers.ts";

const EPISODES = Number(process.env.EPISODES ?? 10_000);

function cpuSeconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

test.runIf(process.env.MEASURE)("throughput of one relay", { timeout: 1_800_000 }, async () => {
  const sample = readLines(fixture("sample-run/single-a/traces.jsonl"));
  const now = 1000 * JSON.parse(sample[0]).traces[0].timing.start;
  const renamed = (n) => sample[n % sample.length].replaceAll(/"id":"\w+/g, `$&-${n}`);
  const input = range(0, EPISODES).map(renamed).join("\n");
  const [nats, s3, emulator] = await Promise.all([
    startNats({ size: 3 }).then(closedAtEnd),
    startS3().then(closedAtEnd),
    startEmulator({ now, keepBodies: false }).then(closedAtEnd),
  ]);
  // A run of its own, so that its end follows, and the last batch does not wait to fill.
  await json(push(nats.url, { input }));
  const streams = await nats.withManager(({ streams }) => streams.list().next());
  const bytesEach = (pattern) => {
    const matching = streams.filter(({ config }) => pattern.test(config.name));
    return Math.round(matching.reduce((sum, { state }) => sum + state.bytes, 0) / EPISODES);
  };
  const sizes = `${Math.round(input.length / EPISODES)} bytes each; in NATS, ${bytesEach(/-log-/)} of log`;
  console.log(`${EPISODES} episodes of ${sizes} and ${bytesEach(/-bodies-|^OBJ_/)} of body`);

  for (const [id, spec] of Object.entries({ s3: s3.spec, traces: "platform,route=traces" })) {
    const relay = startRelay(nats.url, ["--sink", `${spec},id=${id}`], { env: emulator.env });
    const patience = { timeout: 900_000, interval: 100 };
    await vi.waitUntil(() => relay.output.stderr.includes("Delivering"), patience);
    const [began, cpuBefore] = [performance.now(), cpuSeconds(relay.child.pid)];
    const done = expect.objectContaining({ id, delivered: EPISODES });
    await vi.waitFor(async () => expect((await readRuns(nats.url))[0].sinks).toContainEqual(done), patience);
    const [seconds, cpu] = [(performance.now() - began) / 1000, cpuSeconds(relay.child.pid) - cpuBefore];
    const peak = Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${relay.child.pid}/status`, "utf8"))[1] / 1024);
    const rates = `${Math.round(EPISODES / seconds)} episodes/s, ${Math.round(EPISODES / cpu)} per CPU second`;
    console.log(
      `${id}: ${rates}, peak ${peak} MiB (load ${loadavg()[0].toFixed(1)} on ${availableParallelism()} cores)`,
    );
    relay.child.kill("SIGKILL");
  }
});
