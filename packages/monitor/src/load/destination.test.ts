import { expect, test } from "vitest";
import { loadSinks } from "./index.ts";

test("a sink that names its destination has its state keyed by that alone", async () => {
  const idOf = async (address, options) => {
    const sink = { apiVersion: 1, name: "remote", open() {}, destination: () => ({ address }) };
    return (await loadSinks([{ sink, options }]))[0].id;
  };
  expect(await idOf("a", { key: "old" })).toBe(await idOf("a", { key: "new" }));
  expect(await idOf("a", {})).not.toBe(await idOf("b", {}));
});
