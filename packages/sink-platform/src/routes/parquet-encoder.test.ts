import { expect, test, vi } from "vitest";
import { drive, episode, stepOf } from "../../test/drive.ts";

vi.mock("node:worker_threads", async (original) => {
  const { Worker } = await original();
  return {
    Worker: class extends Worker {
      constructor(url, options) {
        super(new URL("left-behind.js", url), options);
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
