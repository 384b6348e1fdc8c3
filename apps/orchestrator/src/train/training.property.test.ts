import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { episode, fakeContext, fakeEnv, judge, startTraining, trace } from "../../test/helpers.ts";
import { Dispatcher } from "../dispatch/dispatcher.ts";
import { Random } from "../random.ts";
import { sleep } from "../waiting.ts";

const scenario = fc.record({
  seed: fc.nat(),
  concurrency: fc.integer({ min: 1, max: 16 }),
  groupSize: fc.integer({ min: 1, max: 4 }),
  groupsPerBatch: fc.integer({ min: 1, max: 2 }),
  limit: fc.integer({ min: 0, max: 3 }),
  ramp: fc.boolean(),
  trainMs: fc.constantFrom(0, 300, 5000),
  interruptAtMs: fc.option(fc.integer({ min: 0, max: 20_000 }), { freq: 2 }),
});

test("every episode is accounted for exactly once, permits never leak, and nothing stale ships", async () => {
  const seen = { cancelled: 0, halfCancelled: 0, dropped: 0, failed: 0, timedOut: 0, offPolicy: 0, completed: 0 };
  const [next, stop, abandon] = ["next", "stop", "abandon"].map((name) => vi.spyOn(Dispatcher.prototype, name));

  await fc.assert(
    fc.asyncProperty(scenario, async ({ seed, concurrency, groupSize, groupsPerBatch, limit, ramp, ...timing }) => {
      for (const spy of [next, stop, abandon]) spy.mockClear();
      const context = fakeContext({ concurrency, ramp, seed, timeout_seconds: 30 });
      const { clock } = context;
      const random = new Random(seed);
      const running = new Set();
      let peak = 0;

      async function run({ task }, signal) {
        running.add(signal);
        peak = Math.max(peak, [...running].filter(({ aborted }) => !aborted).length);
        await sleep(clock, [100, 1000, 10_000, 1e9][random.weighted([10, 5, 2, 0.3])] * random.next(), signal).finally(
          () => running.delete(signal),
        );
        const solver = () => trace([0, 1, null][random.weighted([10, 10, 1])]);
        const outcome = random.weighted([10, 10, 1, 1]);
        if (outcome === 3) throw new Error("refused");
        return episode([[solver()], [solver(), solver(), judge()], []][outcome], { task });
      }
      const batches = [];
      const done = startTraining(context, {
        envs: [fakeEnv(run, { groupSize }), fakeEnv(run, { groupSize, name: "frozen", frozen: true, ratio: 0.2 })],
        evalEnvs: [fakeEnv(run, { name: "held-out", groupSize: 2, taskCount: 2, interval: 3 })],
        trainer: { train: (batch, signal) => batches.push(batch) && sleep(clock, timing.trainMs, signal) },
        config: { max_steps: 6, batch_size: groupSize * groupsPerBatch, max_off_policy_steps: limit },
      });
      const interrupt = new Error("interrupted");
      const cancel =
        timing.interruptAtMs === null ? undefined : clock.after(timing.interruptAtMs, () => context.fail(interrupt));
      const completed = await clock.finish(done).then(
        () => true,
        (error) => (error === interrupt ? false : Promise.reject(error)),
      );
      cancel?.();

      // Each group: episodes that arrived + members cancelled or abandoned at the end = its size.
      const taken = next.mock.settledResults.filter(({ type }) => type === "fulfilled").map(({ value }) => value);
      const arrivals = [...taken, ...stop.mock.results.flatMap(({ value }) => value)];
      const arrived = arrivals.filter(({ type }) => type === "episode");
      const givenUp = abandon.mock.calls.map(([group], index) => ({ group, count: abandon.mock.results[index].value }));
      const accounts = new Map();
      for (const { group, count = 1 } of [...arrived, ...givenUp])
        accounts.set(group, (accounts.get(group) ?? 0) + count);
      for (const [group, count] of accounts) expect(count).toBe(group.size);
      const cancellations = arrivals.filter(({ type }) => type === "cancellation");
      for (const { group, count } of cancellations) {
        expect([group.kind, group.env.frozen]).toEqual(["train", false]);
        expect(count).toBe(group.size - arrived.filter((arrival) => arrival.group === group).length);
      }

      // What arrived is logged once, whole.
      const shape = ({ episode }) => `${episode.id} ${episode.traces.length}`;
      expect(context.logged.map(shape).sort()).toEqual(arrived.map(shape).sort());

      // A trace trains once, is marked exactly if it was sent, and is never stale.
      const marked = context.logged
        .filter(({ kind }) => kind === "train")
        .flatMap(({ episode }) => episode.traces.filter(({ info }) => info.effective));
      const sent = batches.flatMap(({ step, samples }) => samples.map((sample) => ({ step, ...sample })));
      expect(
        marked
          .filter(({ info }) => info.ship.step <= batches.length)
          .map(({ id }) => id)
          .sort(),
      ).toEqual(sent.map(({ traceId }) => traceId).sort());
      const ages = sent.map(({ step, policyVersion = step - 1 }) => step - 1 - policyVersion);
      expect(Math.max(0, ...ages)).toBeLessThanOrEqual(limit);
      if (completed) expect([batches.length, marked.length]).toEqual([6, 6 * groupSize * groupsPerBatch]);

      expect(peak).toBeLessThanOrEqual(concurrency);
      expect([running.size, context.progress.inFlight, clock.timers.size]).toEqual([0, 0, 0]);

      seen.completed += Number(completed);
      seen.cancelled += cancellations.length;
      seen.halfCancelled += cancellations.filter(({ group, count }) => count < group.size).length;
      seen.dropped += context.metrics.filter(({ values }) => values["off_policy/dropped"] > 0).length;
      seen.failed += arrived.filter(({ episode }) => !episode.ok).length;
      seen.timedOut += arrived.filter(({ episode }) => episode.is_timeout).length;
      seen.offPolicy += ages.filter((age) => age > 0 && age === limit).length;
    }),
    { numRuns: 40 },
  );
  // The scenarios really met each of these.
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(0);
});
