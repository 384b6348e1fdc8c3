import { SampleBuilder } from "@episodekit/samples";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packRollouts, unpackRollouts } from "./rollouts.ts";

const builderOf = (entries) => SampleBuilder.from({ version: 1, rollouts: Object.fromEntries(entries) });

test("any counters survive packing", () => {
  const task = fc.oneof(fc.integer({ min: -5, max: 20 }), fc.bigInt(), fc.constant(null));
  fc.assert(
    fc.property(fc.array(fc.tuple(task, fc.integer({ min: 1, max: 3 })), { maxLength: 40 }), (entries) => {
      expect(unpackRollouts(packRollouts(builderOf(entries))).toJSON()).toEqual(builderOf(entries).toJSON());
    }),
  );
});

test("a large evaluation packs into a few bytes", () => {
  const builder = builderOf(Array.from({ length: 20_000 }, (_, task) => [task, task === 7 ? 3 : 4]));
  expect(packRollouts(builder)).toEqual({ 3: "7", 4: "0-6,8-19999" });
});
