import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { account, episodes, fail, ids, idsOf, inSpool, start } from "../test/helpers.ts";
import { readStatus } from "./index.ts";

const EPISODES = episodes(0, 24, { padding: 500 });
const POISON = ["e5", "e17"];
const SINKS = ["a", "b"];
const FAULTS = ["retry", "lost request", "lost reply", "fatal", "kill before", "kill after"];

const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ log: fc.nat(20), count: fc.integer({ min: 1, max: 8 }), step: fc.nat(1) }) },
  { weight: 3, arbitrary: fc.constant("flush") },
  fc.constantFrom("finish", "close", "kill", "retry"),
);

const scenario = fc.record({
  steps: fc.array(step, { minLength: 4, maxLength: 14 }),
  faults: fc.array(fc.constantFrom(...FAULTS, "none", "none", "none", "none"), { minLength: 10, maxLength: 40 }),
  maxEpisodes: fc.integer({ min: 1, max: 6 }),
  maxSpoolBytes: fc.constantFrom(5000, 1e9),
  whenFull: fc.constantFrom("drop", "wait"),
});

/** The folder as a kill would leave it now. Only writes that had already begun can land while this runs. */
function snapshot(from, to) {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    try {
      (entry.isDirectory() ? snapshot : copyFileSync)(join(from, entry.name), join(to, entry.name));
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
    }
  }
}

/** Destinations that append whatever arrives, and the process that delivers to them. */
class World {
  remote = Object.fromEntries(SINKS.map((name) => [name, { rows: [], batches: {} }]));
  /** Given to `log`; and those of them whose `log` resolved. */
  offered = new Set();
  logged = new Set();
  broken = [];
  dir = scratch();

  constructor({ faults, maxEpisodes, ...options }, fired) {
    Object.assign(this, { faults: [...faults], maxEpisodes, options, fired });
  }

  async boot(options = {}) {
    const life = { dead: false };
    this.life = life;
    const sinks = SINKS.map((name) => this.sink(name, life));
    this.monitor = (await start(sinks, { dir: this.dir, ...this.options, ...options })).monitor;
  }

  /** The old monitor runs on, but nothing that it does from now is seen. */
  kill() {
    this.life.dead = true;
    const dir = scratch();
    snapshot(inSpool(this.dir), inSpool(dir));
    this.dir = dir;
  }

  /** One request to a destination, which may go wrong before or after it has had its effect. */
  request(life, effect) {
    if (life.dead) fail("fatal");
    const fault = this.faults.shift();
    this.fired.add(fault);
    if (!["retry", "lost request", "fatal", "kill before"].includes(fault)) effect();
    if (fault?.startsWith("kill")) this.kill();
    if (fault === "retry") fail("retry");
    if (fault?.startsWith("lost")) fail("ambiguous");
    if (fault === "fatal" || life.dead) fail("fatal");
  }

  sink(name, life) {
    const remote = this.remote[name];
    const open = ({ state = 0 }) => ({
      write: async (batch) => {
        const members = idsOf(batch);
        this.request(life, () => {
          const landed = remote.batches[batch.id];
          if (landed && `${landed}` !== `${members}`) this.broken.push(`${batch.id} changed its members`);
          if (landed && batch.maybeDelivered) return;
          if (members.some((id) => POISON.includes(id))) fail("rejected");
          if (state !== remote.rows.length) this.broken.push(`${name}'s state is out of step with its cursor`);
          remote.batches[batch.id] = members;
          remote.rows.push(...members);
        });
        state += members.length;
        return { state };
      },
      finish: async (end) =>
        this.request(life, () => {
          if (end.account.delivered !== remote.rows.length)
            this.broken.push(`${name} was finished with a wrong account`);
        }),
    });
    return { apiVersion: 1, name, batching: { maxEpisodes: this.maxEpisodes, lingerMs: 0 }, open };
  }

  async take(step) {
    if (step.count) {
      const chosen = EPISODES.slice(step.log, step.log + step.count);
      for (const { id } of chosen) this.offered.add(id);
      await this.monitor.log(chosen, { step: step.step });
      if (!this.life.dead) for (const { id } of chosen) this.logged.add(id);
    }
    if (step === "flush" || step === "finish") await this.monitor[step]();
    if (step === "kill" && !this.life.dead) this.kill();
    if (this.life.dead || step === "close" || step === "retry") await this.restart({ retry: step === "retry" });
  }

  async restart(options) {
    await this.monitor.close({ deadlineMs: 0 });
    await this.boot(options);
  }

  checkAccounts() {
    const { summary, sinks } = this.monitor.report();
    if (this.life.dead) return;
    expect(summary.episodes).toBeGreaterThanOrEqual(this.logged.size);
    expect(summary.episodes).toBeLessThanOrEqual(this.offered.size);
    for (const { name, delivered, pending, set_aside, skipped, dropped } of sinks) {
      const accepted = delivered + pending + set_aside + skipped + dropped;
      expect(Math.min(pending, set_aside, dropped)).toBeGreaterThanOrEqual(0);
      // One that was left behind has accepted less than the run holds.
      if (this.options.whenFull === "drop") expect(accepted).toBe(summary.episodes);
      expect(accepted).toBeLessThanOrEqual(summary.episodes);
      expect(this.remote[name].rows.length).toBeGreaterThanOrEqual(delivered);
      expect(this.remote[name].rows.length).toBeLessThanOrEqual(delivered + pending);
      if (dropped > 0) this.fired.add("drop");
    }
  }
}

test("every episode arrives once, and the accounts add up, through any failures, kills and restarts", {
  timeout: 1_800_000,
}, async () => {
  const fired = new Set();
  const property = fc.asyncProperty(scenario, async ({ steps, ...settings }) => {
    const world = new World(settings, fired);
    await world.boot();
    for (const step of steps) {
      await world.take(step);
      world.checkAccounts();
    }

    world.faults = [];
    await world.restart({ whenFull: "wait" });
    await world.monitor.log(EPISODES);
    const { sinks, summary } = await world.monitor.finish();
    expect(world.broken).toEqual([]);
    expect(summary).toMatchObject({ episodes: 24, tasks: 5, avg_reward: 0.5 });
    expect(sinks).toMatchObject(Array(2).fill({ ...account({ delivered: 22, set_aside: 2 }), finished: true }));
    const wanted = ids(0, 24).filter((id) => !POISON.includes(id));
    for (const { rows } of Object.values(world.remote)) expect(rows.toSorted()).toEqual(wanted.toSorted());
    const kept = (await readStatus(world.dir)).set_aside.map(({ file }) => JSON.parse(readFileSync(file, "utf8")).id);
    expect(kept.sort()).toEqual([...POISON, ...POISON].sort());
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true });
  expect([...fired]).toEqual(expect.arrayContaining([...FAULTS, "drop"]));
});
