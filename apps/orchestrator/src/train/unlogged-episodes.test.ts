import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { patch } from "@episodekit/schema";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { episode, trace } from "../../test/helpers.ts";
import { UnloggedEpisodes } from "./unlogged-episodes.ts";

async function recovered(path) {
  const logged = [];
  const log = async ([{ id, ok }], label) => logged.push({ id, ok, ...label });
  await new UnloggedEpisodes(path, { log }).recover();
  expect(existsSync(path)).toBe(false);
  return logged;
}

test("after a kill during `log`, an episode is logged again in the form that the monitor saw", async () => {
  const path = join(scratch(), "unlogged");
  const [shipped, waiting] = ["shipped", "waiting"].map((id) => episode([trace(1)], { id }));
  const killed = new UnloggedEpisodes(path, { log: () => new Promise(() => {}) });
  killed.keep([shipped, waiting], { kind: "train", step: 1 });
  void killed.log([patch(shipped, { ok: false })], { kind: "train", step: 2 });
  expect(await recovered(path)).toEqual([
    { id: "shipped", ok: false, kind: "train", step: 2 },
    { id: "waiting", ok: true, kind: "train", step: 1 },
  ]);
});

test("a file of version 1 opens, without its torn last line", async () => {
  const path = join(scratch(), "unlogged");
  copyFileSync(new URL("../../fixtures/train-v1/unlogged", import.meta.url), path);
  expect(await recovered(path)).toEqual([{ id: "e1", ok: true, kind: "train", step: 4 }]);
});
