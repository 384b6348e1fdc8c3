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
      expect(tasksOfRows(rows, known ? prompts.length : undefined).tasks).toEqual(
        rows.map((_, i) => i % prompts.length),
      );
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
  expect(tasksOfRows(rows, examples).tasks).toEqual(tasks);
});

test.each([
  ["each task's rollouts together", file("aabbcc", 2), 3],
  ["each task's rollouts together, cut short", file("aab", 2), 3],
  ["tasks that only info tells apart", [0, 0, 1, 1].map((id) => row(id, "a", { info: { seed: id } })), 2],
  ["ids that start again", [0, 1, 0, 1].map((id) => row(id, "a")), 4],
  ["ids that start again, and prompts that vary", [0, 1, 0, 1].map((id, i) => row(id, `${i}`)), 2],
  ["one rollout", file("aab", 1), 3],
])("ids are believed in a file with %s", (_, rows, examples) => {
  expect(tasksOfRows(rows, examples)).toEqual({});
});

test("a row that verifiers cannot have written keeps its id", () => {
  expect(numberedRow({ id: 0, info: {}, reward: 1 })).toBeUndefined();
});

test("a row with an example_id is not numbered by its id", () => {
  expect(row(0, "a", { example_id: 4 })).toBeUndefined();
});

test("whatever the order and the prompts, rows are grouped rightly or the grouping is called a guess", () => {
  const layouts = {
    "right ids, by task": (i, _, rollouts) => [Math.floor(i / rollouts), Math.floor(i / rollouts)],
    "right ids, by rollout": (i, examples) => [i % examples, i % examples],
    "wrong ids": (i, examples, rollouts) => [Math.floor(i / rollouts), i % examples],
  };
  const groups = (tasks) => tasks.map((task) => tasks.indexOf(task));
  const dataset = fc.string({ unit: fc.constantFrom("a", "b", "c"), minLength: 1, maxLength: 6 });
  const varying = fc.constantFrom(undefined, "info", "prompt");
  const holds = (prompts, rollouts, name, known, varies) => {
    const places = Array.from({ length: prompts.length * rollouts }, (_, i) =>
      layouts[name](i, prompts.length, rollouts),
    );
    const rows = places.map(([id, task], i) => row(id, prompts[task], varies && { [varies]: [{ content: `${i}` }] }));
    const { tasks = rows.map(({ id }) => id), guessed } = tasksOfRows(rows, known ? prompts.length : undefined);
    if (!guessed) expect(groups(tasks)).toEqual(groups(places.map(([, task]) => task)));
  };
  const layout = fc.constantFrom(...Object.keys(layouts));
  fc.assert(fc.property(dataset, fc.integer({ min: 1, max: 4 }), layout, fc.boolean(), varying, holds), {
    seed: 1,
    numRuns: 600,
  });
  expect(tasksOfRows(file("abcabc", 2)).guessed).toBe(false);
});
