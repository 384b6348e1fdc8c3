import { randomBytes } from "node:crypto";
import { PassThrough } from "node:stream";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { scratch, writeRun } from "@episodekit/testkit";
import { expect, test, vi } from "vitest";
import { queryBucket } from "./duckdb.ts";
import { closedAtEnd, json, jsonl, push, range, record, start, startRelay } from "./fleet.ts";
import { PATIENCE, startNats } from "./nats.ts";
import { startS3 } from "./servers.ts";

const [EPISODES, LARGEST_MB] = process.env.SHORT ? [1000, 3] : [20_000, 60];
const PRODUCERS = 4;

test(`${EPISODES} episodes arrive once each, while a relay and a NATS node are killed`, {
  timeout: 1_800_000,
}, async () => {
  const records = range(0, EPISODES).map((n) => record(n));
  // A third is random: compressed, it is too large for a NATS message, and within the 32 MiB that Traces takes.
  const long = randomBytes(LARGEST_MB * 250_000)
    .toString("base64")
    .padEnd(LARGEST_MB * 1_000_000, " and so on");
  records[EPISODES * 0.75] = record(EPISODES * 0.75, long);

  let uploads = 0;
  let answer = () => {};
  const answered = new Promise((resolve) => (answer = resolve));
  // The second upload is stored, and its relay is left waiting to hear so.
  const onRequest = ({ route }) => route === "POST /traces" && ++uploads === 2 && answered;
  const [nats, s3, emulator] = await Promise.all([
    startNats({ size: 3 }).then(closedAtEnd),
    startS3().then(closedAtEnd),
    startEmulator({ now: 1_790_000_000_000, keepBodies: false, onRequest }).then(closedAtEnd),
  ]);
  const url = `${nats.url}/fleet`;

  // Only the relays have credentials.
  const flags = ["--sink", `${s3.spec},id=s3,batch=${EPISODES / 10}`, "--sink", "platform,route=traces,batch=200"];
  const relays = range(0, 3).map(() => startRelay(nats.url, [...flags, "--lease", "8"], { env: emulator.env }));
  let holder = null;
  for (const relay of relays) {
    relay.child.stderr.on("data", (text) => {
      if (text.includes("to platform")) holder = relay;
    });
  }

  // Each producer also logs some of its neighbour's episodes.
  const shareOf = (producer, half) =>
    records
      .slice((half * EPISODES) / 2, ((half + 1) * EPISODES) / 2)
      .filter((_, n) => n % PRODUCERS === producer || (n % 25 === 1 && (n + 1) % PRODUCERS === producer));
  const inputs = range(0, PRODUCERS).map(() => new PassThrough());
  const producers = inputs.map((input) => push(url, { input }));
  for (const [producer, input] of inputs.entries()) input.write(jsonl(shareOf(producer, 0)));

  await vi.waitUntil(() => uploads >= 2 && holder !== null, { ...PATIENCE, timeout: 600_000 });
  const streams = await vi.waitFor(() => nats.withManager(({ streams }) => streams.list().next()), PATIENCE);
  const { leader } = streams.find(({ config }) => config.name.startsWith("episodekit-log-")).cluster;
  for (const [producer, input] of inputs.entries()) input.end(jsonl(shareOf(producer, 1)));
  holder.child.kill("SIGKILL");
  await Promise.all([holder, (nats.nodes.find(({ name }) => name === leader) ?? nats.nodes[0]).kill()]);
  answer();

  const logged = await Promise.all(producers.map(json));
  expect(logged.reduce((sum, { episodes }) => sum + episodes, 0)).toBeGreaterThan(EPISODES);
  const [finished, stats] = await Promise.all([
    json(start(["finish", "--spool", url, "--json"])),
    json(start(["stats", writeRun(scratch(), "input", records), "--json"])),
  ]);
  const account = { delivered: EPISODES, pending: 0, set_aside: 0, skipped: 0, dropped: 0, finished: true };
  const avg_reward = expect.closeTo(stats.avg_reward, 10);
  expect(stats.episodes).toBe(EPISODES);
  expect(finished).toMatchObject({ episodes: EPISODES, summary: { episodes: EPISODES, avg_reward } });
  expect(finished.sinks).toMatchObject([account, account]);

  expect(emulator.episodeIds().sort()).toEqual(records.map(({ id }) => id).sort());
  expect(uploads, "the unanswered upload was sent again").toBeGreaterThan(emulator.uploads.length);
  expect(emulator.evaluations).toMatchObject([{ fields: { name: "fleet" }, status: "COMPLETED" }]);

  const sql = `
    SELECT count(*) AS episodes, count(DISTINCT episode_id) AS ids, avg(reward) AS avg_reward
    FROM 's3://runs/traces/**/*.parquet';
    SELECT count(*) AS episodes, count(DISTINCT json ->> 'id') AS ids, max(strlen(json)) // 1000000 AS largest
    FROM read_ndjson_objects('s3://runs/episodes/**/*.jsonl.gz', maximum_object_size = 100000000);`;
  expect(await queryBucket(s3.options, sql)).toEqual([
    { episodes: stats.episodes, ids: stats.episodes, avg_reward },
    { episodes: stats.episodes, ids: stats.episodes, largest: LARGEST_MB },
  ]);
});
