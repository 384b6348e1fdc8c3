import fc from "fast-check";
import { expect, test } from "vitest";
import { numberedRow, tasksOfRows } from "./numbering.ts";

const row = (id, prompt, fields) => numberedRow({ id, prompt, completion: "", reward: 1, ...fields });

/** A line for each letter, numbered as verifiers did. A `?` is a line that cannot be read. */
const file = (prompts, rollouts) =>
  [...prompts].map((prompt, i) => (prompt === "?" ? undefined : row(Math.floor(i / rollouts), prompt)));

test("row i is of task i % examples, whichever tasks share a prompt, and with or without metadata", () => {
  const dataset = fc.string({ unit: fc.constantFrom("a", "b", "c"), minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(dataset, fc.integer({ min: 2, max: 5 }), fc.boolean(), (prompts, rollouts, known) => {
      const rows = file(prompts.repeat(rollouts), rollouts);
      expect(tasksOfRows(rows, known ? prompts.length : undefined)).toEqual(rows.map((_, i) => i % prompts.length));
    }),
    { seed: 1 },
  );
});

test.each([
  ["cut short, with metadata", file("aaaaaaa", 3), 5, [0, 1, 2, 3, 4, 0, 1]],
  ["cut short, without metadata", file("abcdeab", 3), undefined, [0, 1, 2, 3, 4, 0, 1]],
  ["with metadata that is wrong", file("abcabc", 2), 6, [0, 1, 2, 0, 1, 2]],
  ["with a damaged line", file("aa?aaa", 2), 3, [0, 1, 2, 0, 1, 2]],
  ["joined to another", [...file("abab", 2), ...file("abab", 2)], undefined, [0, 1, 0, 1, 0, 1, 0, 1]],
  ["whose info differs between rollouts", [0, 0, 1, 1].map((id, i) => row(id, "a", { info: { i } })), 2, [0, 1, 0, 1]],
])("a file %s is grouped rightly", (_, rows, examples, tasks) => {
  expect(tasksOfRows(rows, examples)).toEqual(tasks);
});

test.each([
  ["each task's rollouts together", file("aabbcc", 2), 3],
  ["each task's rollouts together, cut short", file("aab", 2), 3],
  ["tasks that only info tells apart", [0, 0, 1, 1].map((id) => row(id, "a", { info: { seed: id } })), 2],
  ["ids that start again", [0, 1, 0, 1].map((id) => row(id, "a")), 4],
  ["ids that start again, and prompts that vary", [0, 1, 0, 1].map((id, i) => row(id, `${i}`)), 2],
  ["one rollout", file("aab", 1), 3],
])("ids are believed in a file with %s", (_, rows, examples) => {
  expect(tasksOfRows(rows, examples)).toBeUndefined();
});

test("a row with an example_id is not numbered by its id", () => {
  expect(row(0, "a", { example_id: 4 })).toBeUndefined();
});
