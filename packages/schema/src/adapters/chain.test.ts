import { readdirSync, readFileSync } from "node:fs";
import { fixture, readLines, root } from "@episodekit/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseExact } from "../exact/index.ts";
import { migrateEpisode, parseEpisode, patch, stringifyEpisode, taskHash, toEpisode } from "../index.ts";

const generations = readdirSync(fixture("conformance"));
const linesOf = (generation) =>
  readLines(fixture(`conformance/${generation}/${generation.startsWith("v0") ? "results" : "episodes"}.jsonl`));
const everyLine = [...generations.flatMap(linesOf), ...readLines(fixture("awkward-inputs/v0-ragged-rows.jsonl"))];
const mutable = (line) => structuredClone(parseExact(line));

/** The strings and numbers of a value, at any depth and inside strings of JSON. */
function leaves(value, skipped = new Set()) {
  if (typeof value === "string" && value.startsWith('{"id"')) return leaves(JSON.parse(value), skipped);
  if (typeof value === "string" || typeof value === "number") return [value];
  return Object.entries(value ?? {}).flatMap(([key, member]) => (skipped.has(key) ? [] : leaves(member, skipped)));
}

function containers(value) {
  return typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(containers)] : [];
}

describe.each(generations)("%s", (generation) => {
  const lines = linesOf(generation);

  test("is documented", () => {
    expect(readFileSync(`${root}/docs/reference/generations.md`, "utf8")).toContain(`| \`${generation}\` `);
  });

  test("is recognised", () => {
    for (const line of lines) {
      const result = parseEpisode(line);
      // With no trace, the two early envelopes are the same.
      const isAmbiguous = generation === "episode-0.2.2" && result.episode.traces.length === 0;
      expect(result.generation).toBe(isAmbiguous ? "episode-first" : generation);
    }
  });

  test("once written, needs no adapter and is written the same again", () => {
    for (const line of lines) {
      const written = stringifyEpisode(toEpisode(line));
      const again = parseEpisode(written, { context: { env: "other", model: "other", runId: "other" } });
      expect(again.adapters).toEqual([]);
      expect(stringifyEpisode(again.episode)).toBe(written);
    }
  });
});

test("a task with a stored hash still hashes as it was written, after an adapter has rewritten its record", () => {
  const hashed = ({ task, traces }) => [task, ...traces.map(({ task }) => task)].filter(({ hash }) => hash);
  const lines = [...linesOf("episode-0.3.1"), ...linesOf("episode-0.4.0")];
  for (const line of lines) {
    const { episode, adapters } = parseEpisode(patch(parseExact(line), { env: "sums" }));
    expect(adapters).toEqual(["env-string"]);
    expect(hashed(episode).map(({ data }) => taskHash(data))).toEqual(hashed(parseExact(line)).map(({ hash }) => hash));
  }
  const task = { type: "Task", data: { timeout: { harness: 5 } }, hash: "h" };
  expect(toEpisode({ task, nodes: [] }).task.data.timeout).toEqual({ harness: 5 });
});

// A sample's own columns are derived from the episode that it carries.
test.each(generations.filter((name) => name !== "platform-sample"))("%s loses no string or number", (generation) => {
  const implied = new Set(["duration", "prompt_mask", "completion_mask"]);
  for (const line of linesOf(generation)) {
    const after = new Set(leaves(toEpisode(line)));
    expect(leaves(parseExact(line), implied).filter((leaf) => !after.has(leaf))).toEqual([]);
  }
});

test("a field added anywhere in an old record is still there after reading and migrating", () => {
  const lines = everyLine.filter((line) => !line.includes("native_wrapper"));
  fc.assert(
    fc.property(
      fc.constantFrom(...lines),
      fc.nat(),
      fc.constantFrom("extra", "__proto__", "7", "legacy"),
      (line, at, key) => {
        const record = mutable(line);
        const objects = containers(record).filter((container) => !Array.isArray(container));
        Object.defineProperty(objects[at % objects.length], key, { value: "a marker", enumerable: true });
        const { ok, episode, problem } = parseEpisode(JSON.stringify(record));
        if (ok) expect(stringifyEpisode(migrateEpisode(episode).episode)).toContain('"a marker"');
        else expect(problem.path).toMatch(/rewards|metrics|loss_weights|mm_token_type_id_map/);
      },
    ),
    { numRuns: 600 },
  );
});

test("a damaged record gives a problem that names a cause, or an episode that reads and migrates stably", () => {
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, null, [], {}, "", -1, 1e300, [null], "\ud800"),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), junk), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...everyLine), edits, (line, changes) => {
      const record = mutable(line);
      const places = containers(record);
      for (const [at, member, value] of changes) {
        // Half of the edits go to the top level, where the shapes are told apart.
        const container = places[at % 2 === 0 ? 0 : at % places.length];
        const keys = Object.keys(container);
        container[keys[member % keys.length] ?? 0] = value;
      }
      const result = parseEpisode(JSON.stringify(record));
      if (!result.ok) {
        expect(result.problem.path || result.problem.message).toMatch(/^not an episode|^[a-z_]+($|[.[])/);
        return;
      }
      const migrated = stringifyEpisode(migrateEpisode(result.episode).episode);
      const again = migrateEpisode(toEpisode(migrated));
      expect(again.changes).toEqual([]);
      expect(stringifyEpisode(again.episode)).toBe(migrated);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  [{ step: 3, loss: 0.2 }, "a row of metrics"],
  [{ step: 3, id: 1, reward: 0.5, prompt: 120, completion: 40, traces: 8, nodes: 2 }, "a row of metrics"],
  [{ line: 1, chunk: 0, offset: 0, id: "e", env: "sums", ok: true, reward: 1 }, "index"],
  [{ version: 1, trace_id: "t", info: {}, branches: [] }, "an annotation"],
  [{ env_id: "sums", model: "m", avg_reward: 0.5 }, "metadata"],
  [{ model: "m", env: { id: "sums" }, task: { judges: [] } }, "config"],
  [{ evaluation_id: "x", samples: [] }, "a page of samples"],
  [{ messages: [{ role: "user", content: "Hi" }] }, "a chat transcript"],
  [{ type: "SumTask", data: { idx: 0 }, key: "k" }, "a task"],
  [{ traces: [], total: 0 }, 'its keys are "traces", "total"'],
  [{ nodes: [{ id: 1 }], edges: [] }, 'its keys are "nodes", "edges"'],
  [{}, "an empty object"],
])("%j is no episode, and is called %s", (record, what) => {
  expect(parseEpisode(record).problem).toMatchObject({
    code: "not-an-episode",
    path: "",
    message: expect.stringContaining(what),
  });
});
