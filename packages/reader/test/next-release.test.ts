import { cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { stringifyEpisode } from "@episodekit/schema";
import { unknownFields } from "@episodekit/schema/internal";
import { fixture, scratch } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { findRuns, readAt } from "../src/index.ts";
import { jsonl, read, SEEK_TABLE, tree, zstdFrame } from "./helpers.ts";

const expected = JSON.parse(readFileSync(fixture("next-release/prime-rl/expected.json"), "utf8"))["for all three"];

test.each(["control", "attempt-configs", "binary-annotations"])("prime-rl's %s folder is read whole", async (name) => {
  const dir = fixture(`next-release/prime-rl/${name}`);
  const [{ environments, config }] = await findRuns(dir);
  const { episodes, problems } = await read(dir);
  const [{ info, nodes }] = episodes[0].episode.traces;
  expect(expected).toMatchObject({
    problems: problems.length,
    environments,
    max_steps: config.max_steps,
    step: episodes[0].step,
    "info.effective": info.effective,
    "info.advantage": info.advantage,
    "nodes[1].advantages": nodes[1].advantages,
  });
});

test("a launched run's config is that of `latest`, else of the newest attempt, else the one in `resolved`", async () => {
  const places = ["resolved", "attempt_2/resolved", "attempt_9/resolved", "attempt_10/resolved"];
  const configs = places.map((model) => [`configs/${model}/orchestrator.json`, JSON.stringify({ model })]);
  const dir = tree({ "traces.jsonl": jsonl("a"), ...Object.fromEntries(configs) });
  const model = async () => (await findRuns(dir))[0].model;
  symlinkSync("attempt_2", join(dir, "configs/latest"));
  expect(await model()).toBe("attempt_2/resolved");
  rmSync(join(dir, "configs/attempt_2"), { recursive: true });
  expect(await model()).toBe("attempt_10/resolved");
});

describe("an annotation whose arrays are in a chunk", () => {
  const ORCH = "monitors/file/traces/annotations/orch";
  const floats = (...values) => Buffer.from(new Float32Array(values).buffer);

  async function readWith(files, advantages = { bin: 7, offset: 4, count: 5 }) {
    const dir = scratch();
    cpSync(fixture("next-release/prime-rl/binary-annotations"), dir, { recursive: true });
    const annotation = JSON.parse(readFileSync(join(dir, ORCH, "00000.jsonl"), "utf8"));
    annotation.branches = [{ index: 0, advantages, entropies: { bin: 0, offset: 0, count: 5 } }];
    tree({ [join(ORCH, "00000.jsonl")]: JSON.stringify(annotation) }, dir);
    const { episodes, problems } = await read(tree(files, dir));
    const [{ episode, location }] = episodes;
    expect(await readAt((await findRuns(dir))[0], location)).toEqual(episode);
    const [{ info, nodes }] = episode.traces;
    expect([info.advantage, nodes[1].entropies]).toEqual([0.5, [0.5, 0.5]]);
    return { line: stringifyEpisode(episode), advantages: nodes[1].advantages, problems };
  }

  test("is read from a sealed chunk, at the offset of the plain bytes", async () => {
    const sealed = Buffer.concat([zstdFrame(floats(9, 0, 0, 0, 1)), zstdFrame(floats(-0.25, 9)), SEEK_TABLE]);
    const { line, problems } = await readWith({ [`${ORCH}/00007.bin.zst`]: sealed });
    expect(line).toContain('"advantages":[1.0,-0.25]');
    expect(problems).toEqual([]);
  });

  test("leaves a node alone if the value of a sampled token is unknown", async () => {
    const result = await readWith({ [`${ORCH}/00007.bin`]: floats(9, 0, 0, 0, 1, Number.NaN) });
    expect(result).toMatchObject({ advantages: undefined, problems: [] });
  });

  test.each([
    ["cannot be read from 00007.bin: there is no such file", {}, undefined],
    ["cannot be read from 00007.bin: it ends before byte 24", { [`${ORCH}/00007.bin`]: floats(1) }, undefined],
    ["cannot be read from 00007.bin: the zstd data is", { [`${ORCH}/00007.bin.zst`]: "damaged" }, undefined],
    ["expected an array of numbers", {}, { bin: "../x", offset: 0, count: 5 }],
  ])("still gives its info and its other arrays: %s", async (message, files, reference) => {
    expect(await readWith(files, reference)).toMatchObject({
      advantages: undefined,
      problems: [{ path: "branches[0].advantages", message: expect.stringContaining(message) }],
    });
  });
});

test("what an agent left in its sandbox is no run, but a user's folder named artifacts may hold runs", async () => {
  expect(await findRuns(fixture("next-release/artifacts-run"))).toHaveLength(1);
  expect((await read(fixture("next-release/artifacts-run"))).items.map(({ type }) => type)).toEqual(["episode"]);
  const dir = tree({
    [`starting/artifacts/${"a".repeat(32)}/traces.jsonl`]: jsonl("planted"),
    "done/artifacts/trace-1/traces.jsonl": jsonl("planted"),
    "done/traces.jsonl": jsonl("b"),
    "artifacts/nightly/traces.jsonl": jsonl("a"),
  });
  expect((await read(dir)).ids).toEqual(["a", "b"]);
});

test("a branch's arrays that we do not know are kept, from each annotation of it", async () => {
  const annotation = (arrays) => `{"version":1,"trace_id":"a-t","branches":[{"index":0,${arrays}}]}\n`;
  const { episodes } = await read(
    tree({
      "monitors/file/traces/stream/00000.jsonl": jsonl("a"),
      "monitors/file/traces/annotations/orch/00000.jsonl": annotation('"advantages":[0,0,1.0,1.0],"kl":[null,0,0,1.0]'),
      "monitors/file/traces/annotations/trainer/00000.jsonl": annotation('"is_masked":[-1,-1,0,1]'),
    }),
  );
  const [{ episode }] = episodes;
  expect(stringifyEpisode(episode)).toContain('{"branches":{"0":{"kl":[null,0,0,1.0],"is_masked":[-1,-1,0,1]}}}');
  expect(unknownFields(episode)).toEqual(
    ["kl", "is_masked"].map((name) => `traces[].info.legacy.annotation.branches.*.${name}`),
  );
});
