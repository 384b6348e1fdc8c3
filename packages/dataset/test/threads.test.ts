import { readdirSync } from "node:fs";
import { fixture } from "@episodekit/testkit";
import { expect, test, vi } from "vitest";
import { expected, freshCache, SMALL, scanned } from "./helpers.ts";

const within = (folder) => readdirSync(fixture(folder)).map((name) => fixture(`${folder}/${name}`));

const INPUTS = [
  ...within("awkward-inputs").filter((path) => /\.json/.test(path) && !/cases|oversized/.test(path)),
  ...within("awkward-inputs/layouts"),
  ...["multi", "single-a", "killed"].map((name) => fixture(`sample-run/${name}`)),
  fixture("next-release/prime-rl"),
];

test("threads and the index give the serial reader's digests and problems, in its order", async () => {
  freshCache();
  const warn = vi.spyOn(process, "emitWarning");
  const serial = await expected(INPUTS);
  expect(serial.length).toBeGreaterThan(100);
  expect(await scanned(INPUTS, { threads: 2, background: true, tuning: SMALL })).toEqual(serial);
  expect(await scanned(INPUTS, { threads: 1 })).toEqual(serial);
  expect(warn).not.toHaveBeenCalled();
});
