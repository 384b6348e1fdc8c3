import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestEpisode, RunStats } from "@episodekit/aggregates";
import { parseEpisode, stringifyEpisode } from "@episodekit/schema";
import { scratch } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openDataset } from "../src/index.ts";

// Records are built as text, because their numbers are spelled in ways that JavaScript cannot hold.
const spelled = fc.constantFrom("2", "2.0", "2.50", "1e-07", "-0.0", "9007199254740992", "9007199254740993");
const answer = fc.oneof(
  spelled,
  spelled.map((token) => `{"10":[${token}],"9":"x"}`),
  fc.constant('"two"'),
);
const idx = fc.constantFrom("0", "1", "1.0", "9007199254740992", "9007199254740993");
const reward = fc.constantFrom("0", "1", "1.0", "0.25");

const line = fc
  .record({ idx, answer, reward, shape: fc.nat(5), dropped: fc.constantFrom("null", "null", '"judge"'), id: fc.uuid() })
  .map(({ idx, answer, reward, shape, dropped, id }) => {
    const row = `"prompt":"Q","completion":"A","answer":${answer},"reward":${reward}`;
    const data = `{"idx":${idx},"prompt":"Q","answer":${answer},"timeout":{"agent":600}}`;
    const task = `{"type":"T","data":${data}${shape === 5 ? `,"key":"k${idx}"` : ""}}`;
    const trace = `{"id":"t${id}","task":${task},"agent":{"config":{}},"ok":true,"dropped":${dropped},"rewards":{"r":{"score":${reward}}}}`;
    const episode = `{"id":"${id}","ok":true,${shape === 3 ? "" : `"task":${task},`}"env":{"id":"e"},"traces":[${trace}]}`;
    return [`{${row}}`, `{"example_id":${idx},${row}}`, trace][shape] ?? episode;
  });

const digest = (text, exact) =>
  digestEpisode(parseEpisode(text, { exact }).episode, {
    taskField: "answer",
    fields: ["task.answer.10", "task.timeout.agent"],
  });

test("a digest is plain JSON, and the same with and without exact, however the record is laid out", () => {
  fc.assert(
    fc.property(line, fc.constantFrom("as made", "normal", "on several lines"), (made, layout) => {
      const normal = () => stringifyEpisode(parseEpisode(made).episode).replace("600.0", "600");
      const text = layout === "as made" ? made : layout === "normal" ? normal() : normal().replace(",", ",\n");
      expect(digest(text, false)).toStrictEqual(JSON.parse(JSON.stringify(digest(text, true))));
    }),
    { seed: 12, numRuns: 300 },
  );
});

test("no figure depends on a breakdown, on a filter that keeps everything, or on how the run was split", async () => {
  const dir = scratch();
  let files = 0;
  const dimensions = fc.subarray([
    "task",
    "agent",
    "env",
    "category",
    "step",
    "model",
    "kind",
    "group",
    "task.answer",
    "task.prompt",
    "turns",
  ]);
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 8 }), dimensions, async (lines, by) => {
      const file = join(dir, `${files++}.jsonl`);
      writeFileSync(file, lines.join("\n"));
      const dataset = await openDataset(file);
      const plain = await dataset.stats();
      const tasks = [];
      for await (const row of dataset.list()) tasks.push(row.task_key);
      for (const question of [{ by }, { by, tasks }, { text: "q", kind: "eval" }, { where: ["task.prompt!=null"] }]) {
        expect({ ...(await dataset.stats(question)), by: {} }).toEqual(plain);
      }

      const merged = new RunStats();
      for (const text of lines) merged.merge(new RunStats().add(digest(text, true)).snapshot());
      expect(plain).toMatchObject(merged.report());
    }),
    { seed: 12, numRuns: 25 },
  );
});
