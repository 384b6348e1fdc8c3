import { open } from "node:fs/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { account, episodes, fail, ids, recorder, segmentBytes, start, until } from "../../test/helpers.ts";
import { readStatus } from "../index.ts";

const CAP = 40_000;
const large = (from, to) => episodes(from, to, { padding: 4000 });

describe("at the cap", () => {
  test("a live run drops for the lagging sink alone, and logging again fills the holes", async () => {
    const [down, well] = [
      recorder("down", { open: () => fail("retry") }),
      recorder("well", { batching: { lingerMs: 0 } }),
    ];
    const { monitor, dir, said } = await start([down, well], { maxSpoolBytes: CAP });
    for (let n = 0; n < 60; n += 3) {
      await monitor.log(large(n, n + 3));
      await until(() => monitor.report().sinks[1].pending === 0);
      expect(segmentBytes(dir)).toBeLessThan(2 * CAP);
    }
    const { pending, dropped } = monitor.report().sinks[0];
    expect([pending + dropped, pending < 15]).toEqual([60, true]);
    expect(said("dropped")).toEqual([expect.stringMatching(/^down: /)]);
    down.hooks = {};
    await monitor.finish();
    expect(well.stored).toEqual(ids(0, 60));
    expect(down.ends).toMatchObject([
      { account: account({ delivered: pending, dropped }), summary: { episodes: pending } },
    ]);

    const again = await start([down, well], { dir });
    expect(again.monitor.report().sinks[0].dropped).toBe(dropped);
    await again.monitor.log(large(0, 60));
    expect((await again.monitor.finish()).sinks).toMatchObject(Array(2).fill(account({ delivered: 60 })));
    expect([down.stored, well.stored]).toEqual([ids(0, 60), ids(0, 60)]);
  });

  test("wait keeps pace with a slow sink, and leaves a stopped one behind with its run open", async () => {
    let most = 0;
    const measure = () => {
      most = Math.max(most, segmentBytes(dir));
    };
    const slow = recorder("slow", { batching: { maxEpisodes: 2, lingerMs: 60_000 }, write: measure });
    const stopped = recorder("stopped", { write: () => fail("fatal") });
    const options = { maxSpoolBytes: CAP, whenFull: "wait" };
    const { monitor, dir } = await start([slow, stopped], options);
    await monitor.log(large(0, 60));
    const [first, second] = (await monitor.finish()).sinks;
    expect(first).toMatchObject({ ...account({ delivered: 60 }), finished: true });
    expect([second.pending + second.left_behind, second.left_behind > 40, second.dropped]).toEqual([60, true, 0]);
    expect(most).toBeLessThan(3 * CAP);

    stopped.hooks = {};
    await (await start([slow, stopped], { dir })).monitor.drain();
    await monitor.finish();
    expect([stopped.stored.length, stopped.ends]).toEqual([second.pending, []]);
    const last = await start([slow, stopped], { dir, ...options });
    await last.monitor.log(large(0, 60));
    await last.monitor.finish();
    expect([slow.stored, stopped.stored]).toEqual([ids(0, 60), ids(0, 60)]);
    expect([slow.ends.length, stopped.ends.length]).toEqual([1, 1]);
  });
});

describe("on a full disk", () => {
  /** While `isFull()`, a write that would make a file longer stops short, and the next one fails. */
  async function limitDisk(isFull) {
    const handle = await open(import.meta.filename);
    await handle.close();
    const files = Object.getPrototypeOf(handle);
    const { write } = files;
    const spy = vi.spyOn(files, "write").mockImplementation(async function (bytes, from, length, at) {
      const grows = at + length > (await this.stat()).size;
      if (!grows || !isFull(length)) return write.call(this, bytes, from, length, at);
      if (from === 0) return write.call(this, bytes, from, Math.floor(length / 2), at);
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    });
    onTestFinished(() => spy.mockRestore());
  }

  test("a live run counts what it drops, delivers its backlog, and recovers", async () => {
    let full = false;
    await limitDisk(() => full);
    const sink = recorder("r", { write: () => fail("retry") });
    const { monitor, dir, said } = await start([sink]);
    await monitor.log(episodes(0, 3));
    full = true;
    expect(await monitor.log(episodes(3, 6))).toMatchObject({ accepted: 0, rejected: ids(3, 6).map((id) => ({ id })) });
    await monitor.logMetrics({ loss: 1 });
    sink.hooks = {};
    expect((await monitor.flush()).sinks).toMatchObject([account({ delivered: 3, dropped: 3 })]);
    expect(said("spool")).toEqual([expect.stringContaining("no space left")]);

    full = false;
    await monitor.log(episodes(6, 8));
    await monitor.finish();
    expect(sink.stored).toEqual([...ids(0, 3), ...ids(6, 8)]);
    expect(await readStatus(dir)).toMatchObject({
      summary: { episodes: 8 },
      sinks: [account({ delivered: 5, dropped: 3 })],
    });
    expect((await start([sink], { dir })).warnings).toEqual([]);
  });

  test.each(["drop", "wait"])("with %s, lost metrics are counted until they are logged again", async (whenFull) => {
    let full = false;
    await limitDisk(() => full);
    const sink = recorder();
    const { monitor, dir } = await start([sink], { whenFull });
    full = true;
    await monitor.logMetrics({ loss: 1 }, { time: 1 });
    full = false;
    // An input that can be read again keeps its run open for them.
    expect((await monitor.finish()).sinks).toMatchObject([{ dropped_metrics: 1, finished: whenFull === "drop" }]);
    expect((await readStatus(dir)).sinks).toMatchObject([{ dropped_metrics: 1 }]);
    await monitor.logMetrics({ loss: 1 }, { time: 1 });
    expect((await monitor.finish()).sinks).toMatchObject([{ dropped_metrics: 0, finished: true }]);
    expect(sink.attempts).toMatchObject([{ batch: { values: { loss: 1 } } }]);
  });

  test("wait gets a run through a disk that holds only a part of it", async () => {
    const sink = recorder("r", { batching: { lingerMs: 60_000 } });
    const { monitor, dir } = await start([sink], { whenFull: "wait" });
    let refusals = 0;
    await limitDisk((bytes) => bytes > 1000 && segmentBytes(dir) + bytes > 20_000 && ++refusals);
    for (const one of large(0, 20)) await monitor.log(one);
    expect((await monitor.finish()).sinks).toMatchObject([{ delivered: 20, left_behind: 0, finished: true }]);
    expect(refusals).toBeGreaterThan(3);
  });

  test("a run whose end cannot be spooled is delivered, and stays open", async () => {
    const sink = recorder();
    const { monitor, said } = await start([sink]);
    await monitor.log(episodes(0, 2));
    await limitDisk(() => true);
    expect((await monitor.finish()).sinks).toMatchObject([{ delivered: 2, finished: false }]);
    expect(said("spool")).toEqual([expect.stringContaining("The run stays open")]);
  });
});
