import { parseEpisode } from "@episodekit/schema";
import { contractTests } from "@episodekit/sink/testing";
import { fixture, readLines } from "@episodekit/testkit";
import { describe, expect, test, vi } from "vitest";
import { batchOf, drive, episode, stepOf } from "../test/drive.ts";
import sink from "./index.ts";
import { startEmulator } from "./testing/index.ts";

const awkward = (name) => readLines(fixture(`awkward-inputs/${name}`)).map((line) => parseEpisode(line).episode);

describe.each([
  ["eval", "traces"],
  ["eval", "legacy"],
  ["train", "legacy"],
])("a run of kind %s, on the %s route", (kind, route) => {
  async function destination() {
    const emulator = await startEmulator({ keepBodies: false });
    const remotesOf = (run) =>
      [...emulator.evaluations, ...emulator.trainingRuns].filter(({ fields }) => fields.name === run.name);
    return {
      options: { ...emulator.sinkOptions, route },
      read: (run) => remotesOf(run).flatMap(({ id }) => emulator.episodeIds(id)),
      readMetrics: kind === "eval" ? null : (run) => remotesOf(run).flatMap(({ metrics }) => metrics),
      close: emulator.close,
    };
  }
  const tests = contractTests({ sink, kind, destination, timeoutMs: 55_000 });
  for (const { name, run } of tests) test(name, run);

  test("delivers NaN and lone surrogates as strict JSON, and keeps big integers", async () => {
    const episodes = ["non-finite-tokens", "lone-surrogates", "big-integers"].flatMap((it) => awkward(`${it}.jsonl`));
    const now = episodes[0].traces[0].timing.start * 1000;
    const host = await drive({ kind, route, emulate: { now: now + 86_400_000 } });
    for (const it of episodes) expect((await host.write(batchOf([it]))).rejected).toEqual([]);

    const { emulator } = host;
    expect(emulator.episodeIds()).toEqual(episodes.map(({ id }) => id));
    const texts = [
      ...host.sent("POST /evaluations/:id/samples").map(({ body }) => `${body}`),
      ...emulator.uploads.flatMap((upload) => upload.episodes.map(({ line }) => line)),
      ...emulator.trainingRuns.flatMap((run) => run.objects.map(({ rows }) => rows[0].info)),
    ];
    expect(texts.join()).toContain("18446744073709551617");
  });

  test("drops inline images on request", async () => {
    const host = await drive({ kind, route, dropImages: true });
    const text = [{ type: "image_url", image_url: { url: `data:image/png;base64,${"A".repeat(1000)}` } }];
    await host.write(batchOf([episode("a", { text })]));
    const { evaluations, uploads, trainingRuns } = host.emulator;
    const stored = JSON.stringify([evaluations, uploads, trainingRuns[0]?.objects[0].rows]);
    expect(stored).toContain("[inline image of 1022 bytes, dropped]");
    expect(stored).not.toContain("AAAAAAAA");
  });

  test("keeps the key out of its state, and away from storage", async () => {
    const host = await drive({ kind, route });
    await host.write(stepOf(1, [episode("a")]));
    await host.finish();
    const toStorage = host.emulator.requests.filter((request) => request.host === "storage");
    expect(toStorage).toHaveLength(kind === "train" ? 1 : 0);
    expect(JSON.stringify([host.states, host.state, toStorage])).not.toContain(host.emulator.env.PRIME_API_KEY);
  });
});

test("PRIME_RUNS_MODE=disabled needs no key, and skips every episode", async () => {
  vi.stubEnv("PRIME_RUNS_MODE", "disabled");
  const host = await drive({ apiKey: undefined });
  const receipt = await host.write(batchOf([episode("a")])).finally(() => vi.unstubAllEnvs());
  expect(receipt).toEqual({ skipped: ["a"] });
  expect(host.emulator.requests).toEqual([]);
  expect(host.warnings).toEqual([expect.stringContaining("disabled")]);
});
