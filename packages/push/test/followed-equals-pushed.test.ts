// The job writes only when the follower waits or takes an episode, so a seed fixes how the two interleave.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { LAYOUTS, scratch, simulateJob } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { followRun } from "../src/follow-run.ts";
import { push } from "../src/index.ts";
import { fileMethods, memorySink } from "./helpers.ts";

const RUNS = Number(process.env.RUNS ?? 2);
const STEPS = 12;

const scenario = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  maxLag: fc.integer({ min: 1, max: 3 }),
  /** Each attempt but the last is killed after this percentage of its writes, and the next goes back so many steps. */
  kills: fc.array(fc.record({ at: fc.integer({ min: 40, max: 95 }), back: fc.nat(3) }), { maxLength: 2 }),
  /** The looks at the run after which the follower is stopped, and started again. */
  stops: fc.array(fc.nat(20), { maxLength: 2 }),
  /** How many writes come between two looks, in turn. */
  strides: fc.array(fc.integer({ min: 1, max: 25 }), { minLength: 3, maxLength: 6 }),
});

/** Every write of every attempt. */
function* attempts(dir, kills, options) {
  let checkpoint = 0;
  for (const [index, { at, back }] of kills.entries()) {
    const attempt = { ...options, checkpoint, attempt: index + 1 };
    let left = ([...simulateJob(scratch(), { ...attempt, onEpisode() {}, onDelete() {} })].length * at) / 100;
    for (const _ of simulateJob(dir, attempt)) {
      yield;
      if (--left < 0) break;
    }
    // A run that goes back to nothing has no episode in common with what was sent, and counts as another.
    checkpoint = Math.max(1, checkpoint + Math.floor(((STEPS - checkpoint) * at) / 100) - 1 - back);
  }
  yield* simulateJob(dir, { ...options, checkpoint, attempt: kills.length + 1 });
}

/** Follows the job to its end. Returns the ids of the episodes that were taken while it was still writing. */
async function follow(dir, job, { stops, strides }, options) {
  const [ended, takenLive] = [new AbortController(), new Set()];
  const write = (count) => {
    while (count-- > 0) if (job.next().done) return ended.abort();
  };
  write(8);
  for (let looks = 0; ; ) {
    const stop = new AbortController();
    const wait = async () => {
      write(strides[looks % strides.length]);
      if (stops.includes(looks++)) stop.abort();
    };
    const filter = ({ episode }) => {
      if (!ended.signal.aborted) takenLive.add(episode.id);
      write(looks % 2);
      return true;
    };
    // The follower also waits where a resume has left only half an episode, and looks for the run between those waits.
    const live = { signal: stop.signal, ended: ended.signal, schedule: { wait }, locate: async () => write(1), filter };
    await followRun({ path: dir, label: dir }, { ...options, ...live, endOf: () => ({ status: "completed" }) });
    if (!stop.signal.aborted) return takenLive;
  }
}

const byId = ({ episodes }) => new Map([...episodes].map(([id, { run, ...stored }]) => [id, stored]));

test.each(LAYOUTS)(
  "a followed run leaves what one push of the finished folder does (%s)",
  async (layout) => {
    // Flushing to the disk would be most of this test's time, and matters only in a power cut.
    vi.spyOn(await fileMethods(), "datasync").mockResolvedValue(undefined);
    let [live, all] = [0, 0];
    const property = fc.asyncProperty(scenario, async ({ seed, maxLag, kills, ...pace }) => {
      const [dir, written, deleted, warnings] = [join(realpathSync(scratch()), "run"), new Set(), new Set(), []];
      const [followed, pushed] = [memorySink(), memorySink()];
      const noted = { onEpisode: (id) => written.add(id), onDelete: (id) => deleted.add(id) };
      const job = attempts(dir, kills, { layout, seed, maxLag, steps: STEPS, ...noted });
      const options = { sinks: [followed.sink], loaded: [], state: scratch(), onWarning: (one) => warnings.push(one) };
      live += (await follow(dir, job, pace, options)).size;
      await push(dir, { sinks: [pushed.sink], state: scratch(), onWarning() {} });
      all += pushed.episodes.size;

      const [got, wanted] = [byId(followed), byId(pushed)];
      expect(wanted.size).toBeGreaterThan(20);
      for (const [id, episode] of wanted) {
        // Its copy in `effective` went with a later step's folder, perhaps after it had been sent.
        if (deleted.has(id)) expect(got.has(id), id).toBe(true);
        else expect(got.get(id), id).toEqual(episode);
      }
      expect([...got.keys()].filter((id) => !wanted.has(id) && !deleted.has(id))).toEqual([]);
      // That includes an episode that a relaunch appended to a torn line.
      expect([...written].filter((id) => !got.has(id) && !deleted.has(id))).toEqual([]);
      expect(followed.metrics).toEqual(pushed.metrics);
      expect([followed.twice, followed.runs.size, followed.ends, warnings]).toEqual([[], 1, ["completed"], []]);
    });
    await fc.assert(property, { numRuns: RUNS, endOnFailure: true });
    // Otherwise a follower that sent nothing until the end would pass.
    expect(live / all).toBeGreaterThan(0.5);
  },
  30_000 * RUNS,
);
