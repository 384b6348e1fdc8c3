import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "@episodekit/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { account, episodes, fail, ids, inSpool, recorder, segmentFiles, start, until } from "../../test/helpers.ts";
import { spoolContract } from "../../test/spool-contract.ts";
import { readStatus } from "../index.ts";
import { IdIndex } from "./id-index.ts";
import { openDiskSpool } from "./open.ts";

describe("the spool's contract", () => {
  spoolContract(async () => {
    const run = () => ({ id: "run", kind: "train", name: "run", environments: [] });
    const sinks = ["a", "b"].map((id) => ({ id, name: id }));
    const options = { dir: scratch(), run, sinks, segmentBytes: 4096, warn: expect.fail };
    let spool = await openDiskSpool(options);
    onTestFinished(() => spool.close());
    const reopen = async () => {
      await spool.close();
      spool = await openDiskSpool(options);
      return spool;
    };
    return { spool, reopen };
  });
});

/** A closed folder in which these episodes are pending for the sink `r`. */
async function backlog(count) {
  const { monitor, dir } = await start([recorder("r", { open: () => fail("fatal") })]);
  await monitor.log(episodes(0, count));
  await monitor.close();
  return dir;
}

async function resume(dir, logged = []) {
  const sink = recorder("r");
  const { monitor, said } = await start([sink], { dir });
  await monitor.log(logged);
  const report = await monitor.finish();
  return { stored: sink.stored, sink, report, account: report.sinks[0], damage: said("damaged") };
}

function spoil(file, text) {
  const bytes = readFileSync(file);
  bytes[bytes.indexOf(text)] ^= 1;
  writeFileSync(file, bytes);
}

describe("recovery", () => {
  test("a torn tail costs only the record that was being written, wherever the tear is", async () => {
    const original = await backlog(3);
    const journal = readFileSync(inSpool(original, "journal"));
    const lastLine = journal.lastIndexOf("\n", -2) + 1;
    for (const length of [lastLine, lastLine + 1, lastLine + 9, lastLine + 60, journal.length - 1]) {
      const dir = scratch();
      cpSync(original, dir, { recursive: true });
      truncateSync(inSpool(dir, "journal"), length);
      expect(await resume(dir, episodes(3, 4))).toMatchObject({ stored: ["e0", "e1", "e3"], damage: [] });
      expect((await resume(dir, episodes(0, 4))).stored).toEqual(["e2"]);
    }
  });

  test.each([
    ["a changed byte", (file) => spoil(file, '"e2"'), ["e2"]],
    ["a lost end", (file) => truncateSync(file, readFileSync(file).indexOf('"e3"')), ["e3", "e4"]],
    ["a lost file", rmSync, ids(0, 5)],
  ])("%s in a segment is reported, the rest is delivered, and the hole can be filled", async (_, harm, lost) => {
    const dir = await backlog(5);
    harm(segmentFiles(dir)[0]);
    const first = await resume(dir);
    expect(first.stored).toEqual(ids(0, 5).filter((id) => !lost.includes(id)));
    expect(first.damage).toEqual(lost.map((id) => expect.stringContaining(`episode ${id} is dropped`)));
    expect(first.account).toMatchObject(account({ delivered: 5 - lost.length, dropped: lost.length }));
    expect(await resume(dir, episodes(0, 5))).toMatchObject({
      stored: lost,
      account: account({ delivered: 5 }),
      damage: [],
    });
  });

  test("damage is found on opening, so the same input fills it before the run ends", async () => {
    const dir = await backlog(4);
    spoil(segmentFiles(dir)[0], '"e1"');
    const { stored, sink } = await resume(dir, episodes(0, 4));
    expect(stored.sort()).toEqual(ids(0, 4));
    expect(sink.ends).toMatchObject([{ account: account({ delivered: 4 }), summary: { episodes: 4 } }]);
  });

  test("damage that is found in the last batch is left out of the run's summary", async () => {
    const dir = scratch();
    async function open() {
      await until(() => readFileSync(inSpool(dir, "journal"), "utf8").includes('"type":"end"'));
      spoil(segmentFiles(dir)[0], '"e1"');
    }
    const sink = recorder("r", { open });
    const { monitor } = await start([sink], { dir });
    await monitor.log(episodes(0, 4));
    await monitor.finish();
    expect(sink.ends).toMatchObject([{ account: account({ delivered: 3, dropped: 1 }), summary: { episodes: 3 } }]);
  });

  test("a damaged line of the journal is reported, and costs no other", async () => {
    const dir = await backlog(4);
    spoil(inSpool(dir, "journal"), '"e1"');
    expect(await resume(dir)).toMatchObject({
      stored: ["e0", "e2", "e3"],
      damage: [expect.stringContaining("journal")],
    });
  });

  test("a journal that has lost its end hides no new record behind a cursor", async () => {
    const dir = await backlog(4);
    await resume(dir);
    truncateSync(inSpool(dir, "journal"), 10);
    const { stored, damage } = await resume(dir, episodes(4, 5));
    expect([stored, damage.length]).toEqual([["e4"], 1]);
  });

  test.each([0, 1])(
    "progress survives the loss of its copy %i, and with neither the folder is refused",
    async (copy) => {
      const dir = await backlog(2);
      const stopped = recorder("r", { write: () => fail("fatal") });
      await (await start([stopped], { dir })).monitor.finish();
      const copies = [0, 1].map((slot) => inSpool(dir, "sinks", "r", `progress-${slot}`));
      spoil(copies[copy], "cursor");
      expect((await resume(dir)).sink.attempts).toMatchObject([{ id: stopped.attempts[0].id, maybeDelivered: true }]);
      for (const file of copies) spoil(file, "cursor");
      await expect(resume(dir)).rejects.toThrow("is damaged");
    },
  );

  test("a sink that is left out for a while keeps its backlog", async () => {
    const dir = await backlog(3);
    await (await start([recorder("other")], { dir })).monitor.finish();
    expect((await resume(dir)).stored).toEqual(ids(0, 3));
    expect(segmentFiles(dir)).toEqual([]);
  });
});

describe("the lock", () => {
  const locks = (dir) => readdirSync(dir).filter((name) => name.startsWith("lock-"));

  test("of monitors that start together, one gets the folder", async () => {
    const dir = scratch();
    const results = await Promise.allSettled([0, 1, 2].map(() => start([], { dir })));
    const refusals = results.flatMap((result) => result.reason ?? []);
    expect(refusals).toMatchObject(Array(2).fill({ code: "ERR_SPOOL_LOCKED" }));
    expect(refusals[0].message).toContain(`in use by process ${process.pid}`);
  });

  test.runIf(process.platform === "linux")("an earlier process with the same number does not block", async () => {
    const { monitor, dir } = await start([]);
    const [ours] = locks(dir);
    await monitor.close();
    writeFileSync(join(dir, ours.replace(/^(lock-\d+)-\d+/, "$1-1")), "");
    await start([], { dir });
    expect(locks(dir)).toHaveLength(1);
  });
});

describe("the stored format", () => {
  function copyOfVersion1() {
    const dir = scratch();
    cpSync(new URL("../../fixtures/spool-1", import.meta.url), dir, { recursive: true });
    return dir;
  }

  test("version 1 opens, and resumes where it stopped", async () => {
    const dir = copyOfVersion1();
    expect(await readStatus(dir)).toMatchObject({
      run: { id: "run-1", kind: "train", model: "model" },
      sinks: [{ id: "r", ...account({ delivered: 1, set_aside: 1, pending: 3 }) }],
      set_aside: [{ id: "e1", step: 1, reason: "too large" }],
    });
    const sink = recorder("r");
    const { monitor, warnings } = await start([sink], { dir, retry: true });
    await monitor.log(episodes(0, 5));
    await monitor.finish();
    expect(warnings).toEqual([]);
    expect(sink.opens).toMatchObject([{ state: { remote: "remote-1" } }]);
    expect(sink.attempts).toMatchObject([
      { members: ["e2", "e3"], maybeDelivered: true, id: "0efcef5b-7a65-4870-80e3-0d6052f7a2f3" },
      { members: ["e4"], maybeDelivered: false },
      { batch: { step: 2, time: 1700000000, values: { loss: 0.25 } } },
      { members: ["e1"], batch: { step: 1 } },
    ]);
    expect(sink.ends).toMatchObject([{ status: "cancelled", summary: { episodes: 5, avg_reward: 0.4 } }]);
  });

  async function retryEdited(edit) {
    const dir = copyOfVersion1();
    const [{ file }] = (await readStatus(dir)).set_aside;
    writeFileSync(file, edit(JSON.parse(readFileSync(file, "utf8"))));
    const sink = recorder("r");
    const { monitor, said } = await start([sink], { dir, retry: true });
    const { sinks } = await monitor.finish();
    return { last: sink.attempts.at(-1), account: sinks[0], said: said("set_aside") };
  }

  test("an episode that was set aside and then edited is sent again as one line", async () => {
    const { last } = await retryEdited((episode) => `\ufeff${JSON.stringify({ ...episode, note: "cut" }, null, 2)}`);
    expect(Buffer.from(last.batch.jsonl()).toString()).toMatch(/^\{"id":"e1",.*"note":"cut"\}\n$/);
  });

  test.each([
    ["not valid JSON", (episode) => JSON.stringify(episode).slice(0, -1)],
    ["its id must stay e1", (episode) => JSON.stringify({ ...episode, id: "other" })],
  ])("one that an edit has spoiled stays set aside: %s", async (cause, edit) => {
    const { account, said } = await retryEdited(edit);
    expect(account).toMatchObject({ delivered: 4, set_aside: 1 });
    expect(said).toEqual([expect.stringContaining(cause)]);
  });

  test("a later version is refused, and left as it is", async () => {
    const dir = copyOfVersion1();
    writeFileSync(inSpool(dir, "run.json"), '{"version":2}');
    await expect(start([], { dir })).rejects.toThrow("version 2, and this release reads 1");
    expect(readFileSync(inSpool(dir, "run.json"), "utf8")).toBe('{"version":2}');
  });
});

test("the id index tells many ids apart, lone surrogates too", () => {
  const all = ["\ud800", "\ud801", "__proto__", ...ids(0, 5000)];
  const index = new IdIndex();
  const numbers = all.map((id) => index.add(id));
  expect(numbers).toEqual([...all.keys()]);
  expect(all.map((id) => index.find(id))).toEqual(numbers);
  expect([index.find("other"), index.add("e0")]).toEqual([undefined, 3]);
});
