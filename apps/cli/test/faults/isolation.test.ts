import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, scratch } from "@episodekit/testkit";
import { LONG, NOW, SIZE, writeRun } from "@episodekit/testkit/faults";
import { expect, onTestFinished, test, vi } from "vitest";
import { node } from "./drivers.ts";

const BROKEN = { hangs: "new Promise(() => {})", throws: 'Promise.reject(new Error("always"))' };

test("a sink that hangs for ever, and one that always throws, delay no other", { timeout: 300_000 }, async () => {
  const emulator = await startEmulator({ now: NOW, keepBodies: false });
  onTestFinished(emulator.close);
  const cwd = scratch();
  const expected = writeRun(join(cwd, "run"), { kind: "eval", ...SIZE });
  for (const [name, body] of Object.entries(BROKEN)) {
    const sink = `{ apiVersion: 1, name: "${name}", open: () => ({ write: () => ${body} }) }`;
    writeFileSync(join(cwd, `${name}.mjs`), `export default ${sink};`);
  }

  // Nothing gives up on the two within the test's time, so the Platform cannot have waited for them.
  const sinks = ["./hangs.mjs", "./throws.mjs", `platform,batch=${SIZE.batch}`].flatMap((spec) => ["--sink", spec]);
  const push = episodekit(["push", "run", "--state", "state", "--deadline", "9999", ...sinks], {
    cwd,
    env: emulator.env,
  });
  try {
    await vi.waitUntil(() => emulator.evaluations[0]?.status === "COMPLETED", { timeout: 280_000 });
    expect(emulator.episodeIds()).toEqual(expected.map(({ id }) => id));
    expect(push.child.exitCode).toBeNull();
  } finally {
    push.child.kill("SIGKILL");
    await push;
  }
});

test("memory stays flat through a long outage, and everything arrives after it", {
  timeout: 600_000,
}, async (context) => {
  const emulator = await startEmulator({ keepBodies: false });
  onTestFinished(emulator.close);
  const [episodes, bytes] = [LONG ? 4000 : 600, 128 * 1024];
  emulator.faults.outage = true;
  const producer = node("outage-memory.mjs", { dir: scratch(), episodes, bytes }, emulator.env);
  onTestFinished(() => void producer.child.kill("SIGKILL"));

  const ended = producer.then(({ stderr }) => [JSON.stringify({ stderr })]);
  const { used, pending, stderr } = JSON.parse((await Promise.race([once(producer.child.stdout, "data"), ended]))[0]);
  expect(pending, stderr).toBe(episodes);
  // Between these two readings, half of everything was logged.
  expect(used[3] - used[1]).toBeLessThan(8 * 2 ** 20);
  if (LONG) await context.annotate(`MiB in use: ${used.map((size) => Math.round(size / 2 ** 20)).join(", ")}`);

  emulator.faults.outage = false;
  producer.child.stdin.end("\n");
  expect((await producer).status).toBe(0);
  expect(emulator.episodeIds()).toEqual(Array.from({ length: episodes }, (_, index) => `episode-${index + 1}`));
});
