import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { GetObjectCommand, ListObjectsV2Command } from "@aws-sdk/client-s3";
import { toEpisode } from "@episodekit/schema";
import { contractTests } from "@episodekit/sink/testing";
import sink from "@episodekit/sink-s3";
import { codeBlocks, episodekit, fixture, readLines, root, scratch } from "@episodekit/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { queryBucket } from "./duckdb.ts";
import { startS3 } from "./servers.ts";

const s3 = await startS3();
afterAll(() => s3.close());

const { signal } = new AbortController();
const Bucket = s3.options.bucket;
const list = async (Prefix) => (await s3.client.send(new ListObjectsV2Command({ Bucket, Prefix }))).Contents ?? [];

async function storedLines(prefix, { table = "episodes", run } = {}) {
  const lines = [];
  for (const { Key } of await list(`${prefix}/${table}/${run ? `run_id=${run.id}/` : ""}`)) {
    const { Body } = await s3.client.send(new GetObjectCommand({ Bucket, Key }));
    const bytes = Buffer.from(await Body.transformToByteArray());
    lines.push(...`${table === "episodes" ? gunzipSync(bytes) : bytes}`.trimEnd().split("\n"));
  }
  return lines;
}

describe("the S3 sink, on SeaweedFS,", () => {
  function destination() {
    const prefix = randomUUID();
    return {
      options: { ...s3.options, prefix },
      read: (run) => storedLines(prefix, { run }),
      readMetrics: async (run) => (await storedLines(prefix, { table: "metrics", run })).map((row) => JSON.parse(row)),
    };
  }
  const tests = contractTests({ sink, destination, kind: "train", timeoutMs: 120_000 });
  for (const { name, run } of tests) test(name, run);
});

const open = (options) =>
  sink.open({
    run: { id: "a/b c", kind: "train", name: "n", environments: [] },
    options: { ...s3.options, ...options },
    signal,
  });

test("a resent batch leaves its objects untouched, however large", async () => {
  const writer = await open({ prefix: "resend" });
  const episodes = [toEpisode({ id: "e", task: { type: "T", data: {} } })];
  const batch = { type: "episodes", id: "b", kind: "train", step: 3, episodes, jsonl: () => randomBytes(12_000_000) };
  await writer.write(batch, signal);
  const before = await list("resend/");
  // The bytes differ this time, so an overwrite would show.
  await writer.write({ ...batch, maybeDelivered: true }, signal);
  expect(await list("resend/")).toEqual(before);
  await writer.close();
});

test("DuckDB reads the partitions, the metrics and the runs", async () => {
  const writer = await open({ prefix: "hive" });
  const episodes = [toEpisode({ id: "e", task: { type: "T", data: {} } })];
  for (const step of [2, 10, undefined]) {
    await writer.write(
      { type: "episodes", id: "b", kind: "train", step, episodes, jsonl: () => Buffer.from("") },
      signal,
    );
  }
  await writer.write({ type: "metrics", id: "m", step: 2, time: 1, values: { loss: 0.5 } }, signal);
  await writer.finish({ status: "completed" }, signal);
  await writer.close();
  const sql = `
    SELECT run_id, kind, step FROM 's3://runs/hive/traces/**/*.parquet' ORDER BY step;
    SELECT run_id, step, name, value FROM 's3://runs/hive/metrics/**/*.jsonl';
    SELECT name, status FROM 's3://runs/hive/runs/**/*.json';`;
  expect(await queryBucket(s3.options, sql)).toEqual([
    ...[0, 2, 10].map((step) => ({ run_id: "a/b c", kind: "train", step })),
    { run_id: "a/b c", step: 2, name: "loss", value: 0.5 },
    { name: "n", status: "completed" },
  ]);
});

test("a wrong key stops the sink, and is not quoted", async () => {
  const error = await open({ prefix: "", secretAccessKey: "wrong-secret" }).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: "fatal", message: expect.stringContaining("Check the credentials") });
  expect(error.message).not.toContain("wrong-secret");
});

test("after `push`, twice, DuckDB's count and mean reward over the bucket equal those of `stats`", async () => {
  const run = fixture("sample-run/multi");
  const push = ["push", run, "--sink", `${s3.spec},prefix=cli,batch=5`, "--state", scratch(), "--json"];
  for (const _ of [1, 2]) expect(await episodekit(push)).toMatchObject({ status: 0 });
  const stats = JSON.parse((await episodekit(["stats", run, "--json"])).stdout);

  const sql = `
    SELECT count(DISTINCT episode_id) AS episodes, count(trace_id) AS traces,
      avg(reward) FILTER (trainable) AS avg_reward
    FROM 's3://runs/cli/traces/**/*.parquet';
    SELECT count(*) AS episodes FROM read_ndjson_objects('s3://runs/cli/episodes/**/*.jsonl.gz');`;
  expect(await queryBucket(s3.options, sql)).toEqual([
    { episodes: stats.episodes, traces: stats.traces, avg_reward: expect.closeTo(stats.avg_reward, 12) },
    { episodes: 12 },
  ]);
  const [documented] = codeBlocks(readFileSync(`${root}/docs/guides/sinks.md`, "utf8"), "sql");
  expect(await queryBucket(s3.options, documented.replaceAll("team-a", "cli"))).toEqual([
    { name: "multi", step: 0, episodes: 12, avg_reward: expect.closeTo(stats.avg_reward, 12) },
  ]);
  expect((await storedLines("cli")).sort()).toEqual(readLines(`${run}/traces.jsonl`).sort());
});
