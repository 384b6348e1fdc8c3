import { expect, test, vi } from "vitest";
import { drive, episode, stepOf } from "../../test/drive.ts";

vi.mock("tinypool", async (original) => {
  const { Tinypool } = await original();
  return {
    Tinypool: class extends Tinypool {
      constructor(options) {
        super({ ...options, filename: new URL("left-behind.js", options.filename).href });
      }
    },
  };
});

test("without its worker's file, the sink encodes on the main thread and says so once", async () => {
  const host = await drive({ kind: "train", route: "legacy" });
  for (const step of [1, 2]) await host.write(stepOf(step, [episode(`e${step}`)]));
  expect(host.emulator.episodeIds()).toEqual(["e1", "e2"]);
  expect(host.warnings).toEqual([expect.stringContaining("main thread")]);
});
