import { randomBytes } from "node:crypto";
import { afterEach, describe, expect, test, vi } from "vitest";
import { batchOf, doubtful, drive, episode, validate } from "../../test/drive.ts";

const UPLOAD = "POST /traces";
const old = (id) => episode(id, { start: Date.now() / 1000 - 400 * 86_400 });
const notEnabled = { status: 403, body: { error: { code: "service_not_enabled", message: "off" } } };
const inTable = ({ emulator }) => emulator.evaluations[0].samples.map((row) => row.sample_id);

afterEach(() => vi.unstubAllEnvs());

test("the Platform's id goes on the episode and on every trace, for the team", async () => {
  const host = await drive({ kind: "train" });
  const run = { type: "train", id: "local", work: { type: "train", step: 3 } };
  await host.write(batchOf([{ ...episode("a", { traces: 2 }), run }]));
  const [upload] = host.emulator.uploads;
  expect(upload).toMatchObject({ teamId: "emulator-team", context: { run_type: "train", model: "tiny" } });
  const stamp = { run: { ...run, id: "train-1" } };
  expect(JSON.parse(upload.episodes[0].line)).toMatchObject({ ...stamp, traces: [stamp, stamp] });
});

test("auto falls back if the account lacks Traces, and keeps to that after a restart", async () => {
  const host = await drive({ emulate: { tracesEnabled: false } });
  const batch = batchOf([episode("a")]);
  host.emulator.faults.next("POST /evaluations/:id/samples", "reset-after-commit");
  await expect(host.write(batch)).rejects.toThrow();
  await host.restart();
  await host.write(doubtful(batch));
  expect(inTable(host)).toEqual(["a"]);
  expect(host.sent(UPLOAD)).toHaveLength(1);
  expect(host.warnings).toEqual([expect.stringContaining("not enabled")]);
});

test("auto falls back for a run outside the time window, by the service's clock, and alters no timestamp", async () => {
  const host = await drive();
  const first = episode("a");
  host.emulator.clock.advance(366 * 86_400_000);
  await host.write(batchOf([first]));
  expect(host.emulator.evaluations[0].samples[0].timing.start).toBe(first.traces[0].timing.start);
});

test("an episode without traces does not commit an old run to Traces", async () => {
  const host = await drive();
  await host.write(batchOf([episode("a", { traces: 0 })]));
  await host.write(batchOf([old("b")]));
  expect(host.emulator.episodeIds("eval-1").sort()).toEqual(["a", "b"]);
});

test("nothing else switches the route", async () => {
  const host = await drive();
  host.emulator.faults.next(UPLOAD, { status: 403, body: { error: { code: "forbidden", message: "no scope" } } });
  await expect(host.write(batchOf([episode("a")]))).rejects.toMatchObject({ kind: "fatal" });
  await host.write(batchOf([episode("a")]));
  host.emulator.faults.next(UPLOAD, notEnabled);
  await expect(host.write(batchOf([episode("b")]))).rejects.toMatchObject({ kind: "fatal" });
  await expect(host.write(batchOf([old("c")]))).rejects.toMatchObject({ kind: "rejected" });
  expect(inTable(host)).toEqual([]);

  const forced = await drive({ route: "traces", emulate: { tracesEnabled: false } });
  await expect(forced.write(batchOf([episode("a")]))).rejects.toThrow("route=legacy");
});

describe("a large batch", () => {
  const text = "x".repeat(1_100_000);
  const large = (make = episode) =>
    batchOf([episode("a", { text }), episode("b", { text }), make("c"), episode("d", { text })]);

  async function started() {
    const host = await drive();
    await host.write(batchOf([episode("first")]));
    return host;
  }

  test("goes in parts, in order", async () => {
    const host = await started();
    await host.write(large());
    const uploads = host.emulator.uploads.map(({ episodes }) => episodes.map(({ id }) => id).join());
    expect([uploads, host.state.traced]).toEqual([["first", "a,b", "c,d"], 5]);
  });

  test("is stored once, though one part failed and another holds a bad episode", async () => {
    const host = await started();
    const batch = large(old);
    host.emulator.faults.next(UPLOAD, "504-after-commit");
    await expect(host.write(batch)).rejects.toMatchObject({ kind: "ambiguous" });
    await host.restart();
    const refusal = { kind: "rejected", message: expect.stringContaining("out_of_window") };
    await expect(host.write(doubtful(batch))).rejects.toMatchObject(refusal);
    await host.restart();
    // The monitor now sends it in pieces.
    const [a, b, c, d] = batch.episodes;
    await host.write(batchOf([a]));
    await expect(host.write(batchOf([b, c]))).rejects.toMatchObject(refusal);
    await host.write(batchOf([b, d]));
    expect([host.emulator.episodeIds(), host.state.traced]).toEqual([["first", "a", "b", "d"], 4]);
  });

  test("that an older release left in doubt is sent whole again", async () => {
    const host = await started();
    await host.restart();
    host.state = { ...host.state, inParts: undefined };
    await host.write(doubtful(large()));
    expect(host.emulator.uploads.map(({ episodes }) => episodes.length)).toEqual([1, 4]);
  });
});

test("an opt-out never contacts Traces", async () => {
  vi.stubEnv("PRIME_TRACES_OPT_OUT", "Yes");
  const host = await drive();
  await host.write(batchOf([episode("a")]));
  expect([inTable(host), host.sent(UPLOAD)]).toEqual([["a"], []]);
});

test("a complaint about the request is fatal, and a line past the limit is set aside", async () => {
  const host = await drive();
  host.emulator.faults.next(UPLOAD, { status: 400, body: { error: { code: "digest_mismatch" } } });
  await expect(host.write(batchOf([episode("a")]))).rejects.toMatchObject({ kind: "fatal" });
  const { rejected } = await host.write(batchOf([episode("large", { text: "x".repeat(2 ** 26) }), episode("a")]));
  expect(rejected).toMatchObject([{ episodeId: "large" }]);
  expect(host.emulator.episodeIds()).toEqual(["a"]);
});

test("an episode whose trace has another's id is refused, after a restart too", async () => {
  const host = await drive();
  const twin = (id) => ({ ...episode("a"), id });
  const refusal = (episodeId) => [{ episodeId, reason: expect.stringContaining("its own id") }];
  expect((await host.write(batchOf([episode("a"), twin("b")]))).rejected).toEqual(refusal("b"));
  await host.restart();
  expect((await host.write(batchOf([twin("c"), episode("d")]))).rejected).toEqual(refusal("c"));
  expect(host.emulator.episodeIds()).toEqual(["a", "d"]);
});

test("an episode that is too large for the gateway when compressed is refused before it is sent", async () => {
  const host = await drive();
  const text = randomBytes(33 * 2 ** 20).toString("base64");
  const refusal = { kind: "rejected", message: expect.stringContaining("the limit is 32 MiB") };
  await expect(host.write(batchOf([episode("noise", { text })]))).rejects.toMatchObject(refusal);
  expect(host.sent(UPLOAD)).toEqual([]);
});

test("with an address of the user's and none for Traces, episodes go to that address's table", async () => {
  vi.stubEnv("PRIME_TRACES_URL", "");
  const host = await drive({ tracesUrl: undefined });
  // This is checked first, so that a fault here cannot send anything to the default address.
  expect((await validate({ ...host.emulator.sinkOptions, tracesUrl: undefined })).tracesUrl).toBeUndefined();
  await host.write(batchOf([episode("a")]));
  expect([inTable(host), host.warnings]).toEqual([["a"], [expect.stringContaining("tracesUrl")]]);
});

test.each(["504-after-commit", "reset-before-commit"])(
  "a batch that met %s and was redacted since is stored once",
  async (fault) => {
    const host = await drive();
    const withText = (text) => batchOf([episode("a", { text })], { id: "batch" });
    host.emulator.faults.next(UPLOAD, fault);
    await expect(host.write(withText("secret"))).rejects.toMatchObject({ kind: "ambiguous" });
    await host.restart();
    await host.write(doubtful(withText("[REDACTED]")));
    expect([host.emulator.episodeIds(), host.state.traced]).toEqual([["a"], 1]);
  },
);

test("a batch that release 1.1 left in doubt, and that was redacted since, is stored once", async () => {
  const host = await drive();
  const withText = (text) => batchOf([episode("a", { text })], { id: "batch" });
  host.emulator.faults.next(UPLOAD, "504-after-commit");
  await expect(host.write(withText("secret"))).rejects.toMatchObject({ kind: "ambiguous" });
  await host.restart();
  host.state = { ...host.state, sending: undefined, traceOwners: undefined };
  await host.write(doubtful(withText("[REDACTED]")));
  expect(host.emulator.episodeIds()).toEqual(["a"]);
});
