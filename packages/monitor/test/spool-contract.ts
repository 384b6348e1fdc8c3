// What every implementation of `Spool` must do, whatever it stores records in.
import { RunTally } from "@episodekit/aggregates";
import { stringifyEpisode } from "@episodekit/schema";
import { expect, onTestFinished, test } from "vitest";
import { Delivery, NO_PROGRESS } from "../src/unstable.ts";
import { account, episode, ids, never, recorder, until } from "./helpers.ts";

const record = (n, options = {}) => ({
  type: "episode",
  id: `e${n}`,
  kind: "train",
  step: 4,
  line: Buffer.from(`${stringifyEpisode(episode(n, options))}\n`),
  tally: new RunTally().add(episode(n)).toJSON(),
});

const END = { type: "end", status: "completed", summary: new RunTally().summary() };

async function readAll(spool, sink, after = 0) {
  const records = await spool.read(sink, after, 7);
  return records.length === 0 ? [] : [...records, ...(await readAll(spool, sink, records.at(-1).position))];
}

function worker(spool, sink) {
  const loaded = { id: "a", sink, options: {}, batching: { lingerMs: 0, maxEpisodes: 2 } };
  const delivery = new Delivery({ spool, sink: loaded, onWarning: () => {} });
  onTestFinished(() => delivery.stop());
  return delivery;
}

/**
 * Declares the tests. `create()` makes an empty spool for the sinks `a` and `b`, and gives `{ spool, reopen }`, where
 * `reopen()` gives the same spool as another process would find it.
 */
export function spoolContract(create) {
  test("records are read in order from any position, and lines come back as they went in", async () => {
    const { spool } = await create();
    const metrics = { type: "metrics", step: 4, time: 1.5, values: { loss: 2 } };
    const sent = [record(0), metrics, record(1, { padding: 2_000_000 }), END];
    const positions = await spool.append(sent);
    const read = await readAll(spool, "a");
    expect(read).toMatchObject([
      { id: "e0", kind: "train", step: 4, bytes: sent[0].line.length },
      metrics,
      { id: "e1" },
      END,
    ]);
    expect(read.map(({ position }) => position)).toEqual(positions);
    expect(await spool.read("a", positions[0], 1)).toEqual([read[1]]);
    const { jsonl } = await spool.lines("a", [read[0], read[2]]);
    expect(Buffer.concat([sent[0].line, sent[2].line]).equals(jsonl)).toBe(true);
  });

  test("producers may overlap, and an id is queued once, after a restart too", async () => {
    const { spool, reopen } = await create();
    await Promise.all([0, 5, 10].map((from) => spool.append(Array.from({ length: 10 }, (_, n) => record(from + n)))));
    const again = await reopen();
    await again.append([record(3), record(20), record(20)]);
    expect((await readAll(again, "b")).map(({ id }) => id).sort()).toEqual(ids(0, 21).sort());
    expect(await again.account("b")).toEqual(account({ pending: 21 }));
  });

  test("wait ends with a record or an abort, and not before", async () => {
    const { spool } = await create();
    const [position] = await spool.append([record(0)]);
    const abort = new AbortController();
    await spool.wait("a", 0, abort.signal);
    let woken = false;
    const waiting = spool.wait("a", position, abort.signal).then(() => {
      woken = true;
    });
    await readAll(spool, "a");
    expect(woken).toBe(false);
    const [next] = await spool.append([record(1)]);
    await waiting;
    const aborted = spool.wait("a", next, abort.signal);
    abort.abort();
    await aborted;
  });

  test("a commit replaces one sink's progress whole, and lasts", async () => {
    const { spool, reopen } = await create();
    await spool.append([record(0), record(1), record(2)]);
    const [first, second, third] = await readAll(spool, "a");
    const { revision, progress: initial } = await spool.progress("a");
    expect(initial).toMatchObject(NO_PROGRESS.progress);
    const progress = {
      cursor: second.position,
      open: [{ id: "batch", through: third.position, maybeDelivered: true }],
      settled: { delivered: 1, set_aside: 1, skipped: 0 },
      state: { long: "x".repeat(10_000) },
    };
    const next = await spool.commit("a", { revision, progress }, [{ record: first, reason: "no" }]);

    const again = await reopen();
    expect(await again.progress("a")).toEqual({ revision: next, progress });
    expect(await again.account("a")).toEqual(account({ delivered: 1, set_aside: 1, pending: 1 }));
    expect((await again.lines("b", await readAll(again, "b"))).records).toHaveLength(3);
  });

  test("of two commits on one revision, exactly one wins", async () => {
    const { spool } = await create();
    const { revision, progress } = await spool.progress("a");
    const results = await Promise.all(
      [0, 1].map((state) => spool.commit("a", { revision, progress: { ...progress, state } })),
    );
    expect(results.filter((result) => result === undefined)).toHaveLength(1);
    expect((await spool.progress("a")).progress.state).toBe(results.findIndex((result) => result !== undefined));
  });

  test("a worker with no producer delivers the run and its end", async () => {
    const { spool, reopen } = await create();
    await spool.append([record(0), record(1), record(2), END]);
    const sink = recorder();
    worker(await reopen(), sink);
    await until(() => sink.ends.length === 1);
    expect([sink.stored, sink.ends[0].account]).toEqual([ids(0, 3), account({ delivered: 3 })]);
  });

  test("a worker that has been replaced can change nothing, and ends", async () => {
    const { spool } = await create();
    await spool.append([record(0), record(1), record(2)]);
    let wake = never;
    const stalled = recorder("r", { write: () => new Promise((resolve) => (wake = resolve)) });
    const old = worker(spool, stalled);
    await until(() => stalled.attempts.length === 1);
    const successor = recorder();
    worker(spool, successor);
    await until(async () => (await spool.account("a")).delivered === 3);
    wake();
    expect(await old.done).toBe("replaced");
    expect(successor.attempts[0]).toMatchObject({ id: stalled.attempts[0].id, maybeDelivered: true });
    expect(await spool.account("a")).toEqual(account({ delivered: 3 }));
  });
}
