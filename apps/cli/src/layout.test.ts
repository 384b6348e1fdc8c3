import { expect, test } from "vitest";
import { fit, table } from "./layout.ts";

test("columns line up whatever script their cells are in", () => {
  const cells = ["abcd", "日本", "한글", "👩‍👩‍👧🇩🇪", "cafe\u0301", "한글".normalize("NFD"), "ab\u200bcd"];
  const rows = cells.map((cell) => [cell, "1"]);
  expect(table([["abcde", "1"], ...rows], "lr").slice(1)).toEqual(cells.map((cell) => `${cell}   1`));
});

test("a text is cut between whole characters", () => {
  expect(fit("日本語の文", 6)).toBe("日本…");
  expect(fit("👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧", 5)).toBe("👩‍👩‍👧👩‍👩‍👧…");
});
