import { expect, test } from "vitest";
import { rowsOf } from "./read-metrics.ts";

const read = (line) =>
  rowsOf({ file: "metrics.jsonl", bytes: Buffer.from(line), line: 1, offset: 0 }).map(
    (item) => item.values ?? item.type,
  );

test.each(['{"step": 4, "loss": 0.', '{"step": 4, "loss": ', '{"time": 1.5, "lo', "{"])(
  "the row after the torn row %s is read, whatever its names",
  (torn) => expect(read(`${torn}{"step": 5, "kl": 3}`)).toEqual(["problem", { kl: 3 }]),
);

test("an object within a torn row is no row", () => {
  expect(read('{"step": 4, "sizes": {"a": 1}')).toEqual(["problem"]);
});
