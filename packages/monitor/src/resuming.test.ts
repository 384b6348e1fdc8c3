// What a later process makes of a folder: which episodes it knows, and how it redacts those that are still there.
import { cpSync, readFileSync } from "node:fs";
import { patch, stringifyEpisode } from "@episodekit/schema";
import { memorySink } from "@episodekit/sink/testing";
import { scratch } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { episode, episodes, fail, ids, inSpool, recorder, start } from "../test/helpers.ts";

const noted = (n, note = "Project Heron") => ({ ...episode(n), note });
const sent = ({ attempts }) =>
  attempts.map(({ batch }) => (batch.jsonl ? Buffer.from(batch.jsonl()) : JSON.stringify(batch.values))).join("");

async function logAgain(first, second, { kind, ...options } = {}) {
  const sink = recorder();
  const { monitor, dir } = await start([sink]);
  await monitor.log(first, { kind });
  await monitor.finish();
  const again = await start([sink], { dir, ...options });
  const { repeated, rejected } = await again.monitor.log(second, { kind });
  await again.monitor.finish();
  expect(sink.stored).toEqual(["e0"]);
  return repeated === 1 ? "repeated" : rejected[0].reason;
}

describe("after a restart", () => {
  const withInfo = (info) => ({ ...episode(0), traces: [{ ...episode(0).traces[0], info }] });

  test("an edited episode is named and kept", async () => {
    const reason = await logAgain(noted(0), noted(0, "edited"));
    expect(JSON.parse(readFileSync(reason.match(/kept in (.*)/)[1], "utf8")).note).toBe("edited");
  });

  test("an episode is a repeat in another spelling, and under other redaction", async () => {
    const reversed = Object.fromEntries(Object.entries({ ...noted(0), group: null }).reverse());
    const respelled = JSON.stringify(reversed, null, 2).replace('"weight": 1', '"weight": 1.0');
    expect(await logAgain(noted(0), respelled, { redact: { secrets: ["Heron"] } })).toBe("repeated");
  });

  test("an episode of training may have lost an annotation, but one that gained any is named", async () => {
    const [plain, annotated] = [withInfo({}), withInfo({ advantage: 0.5 })];
    expect(await logAgain(annotated, plain, { kind: "train" })).toBe("repeated");
    expect(await logAgain(plain, annotated, { kind: "train" })).toContain("different episode");
    expect(await logAgain(annotated, plain, { kind: "eval" })).toContain("different episode");
  });

  test("what waited through an outage is redacted by the new settings, and counted", async () => {
    const down = recorder("r", { write: () => fail("ambiguous") });
    const { monitor, dir } = await start([down], { redact: false, run: { name: "Heron", config: { note: "Heron" } } });
    const [trace] = episode(0).traces;
    await monitor.log([{ ...noted(0), traces: [{ ...trace, metrics: { "Heron/hits": 1 } }] }, noted(1, "plain")]);
    await monitor.logMetrics({ "Heron/loss": 1 }, { time: 1 });
    await monitor.finish({ error: "Heron crashed", deadlineMs: 100 });

    const sink = recorder("r");
    const again = await start([sink], { dir, redact: { secrets: ["Heron"] } });
    expect((await again.monitor.drain()).redaction.episodes).toBe(1);
    expect(sink.stored).toEqual(ids(0, 2));
    expect(sent(sink)).toContain('"[REDACTED]/loss"');
    expect(JSON.stringify([sent(sink), sink.opens[0].run, sink.ends[0]])).not.toContain("Heron");
  });

  test.each([
    ["the same hook does not run twice", (one) => patch(one, { note: `${one.note}!` }), "a!"],
    ["a new hook runs", (one) => patch(one, { note: `${one.note}?` }), "a!?"],
  ])("%s on what waited", async (_, hook, note) => {
    const redact = { hook: (one) => patch(one, { note: `${one.note}!` }) };
    const { monitor, dir } = await start([recorder("memory", { open: () => fail("fatal") })], { redact });
    await monitor.log(noted(0, "a"));
    await monitor.close();
    const sink = memorySink();
    await (await start([sink], { dir, redact: { hook } })).monitor.finish();
    expect(sink.episodes).toMatchObject([{ note }]);
  });
});

test("a secret in a metric's name is never spooled, and the row is known under any redaction", async () => {
  const sink = recorder();
  const dir = scratch();
  for (const redact of [{ secrets: ["Heron"] }, false]) {
    const { monitor } = await start([sink], { dir, redact });
    await monitor.logMetrics({ "Heron/loss": 1, "/home/quill/data/acc": 2 }, { time: 1 });
    await monitor.finish();
  }
  expect(sent(sink)).toBe('{"[REDACTED]/loss":1,"/home/[REDACTED]/data/acc":2}');
  expect(readFileSync(inSpool(dir, "journal"), "utf8")).not.toContain("Heron");
});

test("a sink's summary is of the episodes that it was sent", async () => {
  const [first, second] = [recorder("first"), recorder("second")];
  const dir = scratch();
  for (const [sink, logged] of [
    [first, episodes(0, 2, { reward: 0 })],
    [second, episodes(2, 5, { reward: 1 })],
  ]) {
    const { monitor } = await start([sink], { dir });
    await monitor.log(logged);
    await monitor.finish();
  }
  expect(second.ends).toMatchObject([{ summary: { episodes: 3, tasks: 3, avg_reward: 1 } }]);
});

const withToken = (sink, token, url = "https://example.com") => ({
  sink: Object.assign(sink, { secrets: (options) => [options.token] }),
  options: { url, token },
});

test("a rotated token does not send the run again, and another address does", async () => {
  const sink = recorder();
  const dir = scratch();
  for (const entry of [withToken(sink, "first"), withToken(sink, "second"), withToken(sink, "second", "https://b")]) {
    const { monitor } = await start([entry], { dir });
    await monitor.log(episode(0));
    await monitor.finish();
  }
  expect(sink.stored).toEqual(["e0", "e0"]);
});

// In each, e0, e1 and a row were delivered, and e2, e3, a row and the end wait. All of them mention Heron.
describe.each(["spool-1.1", "spool-1-digests"])("the stored folder %s", (name) => {
  async function resume(sink, { token = "first-token", dir = scratch(), copy = true } = {}) {
    if (copy) cpSync(new URL(`../fixtures/${name}`, import.meta.url), dir, { recursive: true });
    return start([withToken(sink, token)], { dir, redact: { secrets: ["Heron"] } });
  }

  test("sends nothing twice and no secret, under new redaction and then a new token", async () => {
    const sink = recorder("r");
    const dir = scratch();
    for (const token of ["first-token", "second-token"]) {
      const { monitor, warnings } = await resume(sink, { token, dir, copy: token === "first-token" });
      const all = [0, 1, 2, 3].map((n) => noted(n));
      expect(await monitor.log(all)).toEqual({ accepted: 0, repeated: 4, rejected: [] });
      for (const step of [1, 2]) await monitor.logMetrics({ "Heron/loss": step }, { step, time: step });
      await monitor.finish();
      expect(warnings).toEqual([]);
    }
    expect(sink.attempts.flatMap(({ batch, members }) => batch.values ?? members)).toEqual([
      "e2",
      "e3",
      { "[REDACTED]/loss": 2 },
    ]);
    expect(sink.opens).toMatchObject([{ state: { remote: "remote-1" }, run: { name: "Project [REDACTED]" } }]);
    expect(sink.ends).toMatchObject([{ status: "failed", error: "[REDACTED] crashed", summary: { episodes: 4 } }]);
    expect(sent(sink)).not.toContain("Heron");
  });

  test("tells another episode from the one that it holds", async () => {
    const { monitor } = await resume(recorder("r"));
    const rescored = stringifyEpisode(noted(0)).replace('"score":0', '"score":1');
    expect((await monitor.log([rescored, noted(1)])).rejected).toMatchObject([{ id: "e0" }]);
    expect((await monitor.log(noted(1, "edited"))).rejected).toMatchObject([{ id: "e1" }]);
  });
});
