import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { readEpisodes } from "@episodekit/reader";
import { stringifyEpisode } from "@episodekit/schema";
import { episodeRecord, fixture, readLines, scratch, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { push } from "../src/index.ts";
import { memorySink } from "./helpers.ts";

/** A run with an episode for each note, under the ids e0, e1 and so on. */
const jsonl = (notes) =>
  notes
    .map((note, n) => episodeRecord([{ ...traceRecord(), id: `t${n}` }], { id: `e${n}`, env: { id: note }, note }))
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");

function project() {
  const [path, store, warnings] = [join(scratch(), "traces.jsonl"), memorySink(), []];
  const options = { sinks: [store.sink], state: scratch(), onWarning: (warning) => warnings.push(warning) };
  const sources = {
    file: (notes) => writeFileSync(path, jsonl(notes)) ?? path,
    stream: (notes) => Readable.from([Buffer.from(jsonl(notes))]),
  };
  const pushRun = async (notes, { as = "file", ...more } = {}) =>
    (await push(sources[as](notes), { ...options, ...more }))[0];
  return { store, warnings, pushRun };
}

test.each(["file", "stream"])("a new %s with the ids of an old one goes to a new remote run, once", async (as) => {
  const { store, warnings, pushRun } = project();
  await pushRun(["a", "b", "c"], { as });
  expect(await pushRun(["x", "b", "z"], { as })).toMatchObject({ complete: true, sinks: [{ delivered: 3 }] });
  expect([store.runs.size, warnings.map(({ code }) => code)]).toEqual([2, ["new_run"]]);
  for (const notes of [
    ["x", "b", "z"],
    ["a", "b", "c"],
  ]) {
    expect((await pushRun(notes, { as })).alreadyDelivered).toBe(true);
  }
});

test("an edited episode is named, and the push is not complete", async () => {
  const { store, warnings, pushRun } = project();
  await pushRun(["a", "b", "c"]);
  expect(await pushRun(["a", "edited", "c", "d"])).toMatchObject({ complete: false, rejected: 1, episodes: 4 });
  expect(await pushRun(["a", "edited", "c", "d"])).toMatchObject({ complete: false, alreadyDelivered: false });
  expect(warnings.slice(1)).toMatchObject([{ episode: "e1", message: expect.stringContaining("--fresh") }]);
  expect([store.runs.size, store.twice]).toEqual([1, []]);
});

test("a record that is passed on as bytes arrives as the reader would give it", async () => {
  const [dir, store] = [scratch(), memorySink()];
  const path = join(dir, "traces.jsonl");
  const [first, second] = readLines(fixture("sample-run/multi/traces.jsonl"));
  const odd = jsonl(["defaults left out"]).replace(/}\n/, ',"x":[1.0,NaN,9007199254740993]}');
  const withoutIds = JSON.stringify(episodeRecord([{ ...traceRecord(), id: undefined }]));
  writeFileSync(path, [first, odd, withoutIds, withoutIds, second].join("\r\n"));
  await push(path, { sinks: [store.sink], state: scratch(), redact: false });
  const read = [];
  for await (const { episode } of readEpisodes(path)) read.push(stringifyEpisode(episode));
  expect([...store.episodes.values()].map(({ line }) => line)).toEqual(read);
  expect(read).toHaveLength(5);
});

test("a sink that gets one environment is told of that one alone", async () => {
  const told = [];
  const sink = (name) => ({
    apiVersion: 1,
    name,
    open: ({ run }) => ({
      write: async () => {},
      finish: async ({ summary }) => void told.push([run.environments, summary.episodes]),
    }),
  });
  const { pushRun } = project();
  for (const env of ["math", "code"]) {
    const filter = ({ episode }) => episode.env.id === env;
    await pushRun(["math", "code", "code"], { sinks: [sink(env)], filter, onlyEnvironments: [env] });
  }
  expect(told).toEqual([
    [["math"], 1],
    [["code"], 2],
  ]);
});

test("a run with no config is sent under the environments of all its records", async () => {
  const told = [];
  const open = ({ run }) => told.push(run.environments) && { write: async () => {} };
  await project().pushRun([...Array(40).fill("math"), "code"], { sinks: [{ apiVersion: 1, name: "all", open }] });
  expect(told).toEqual([["math", "code"]]);
});
