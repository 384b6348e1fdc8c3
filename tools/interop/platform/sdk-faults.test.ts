// Not a test of ours: it measures the official SDK in the fault suite's first two scenarios, for the docs.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { scratch } from "@episodekit/testkit";
import { LONG, ROUTES, SCENARIOS, SIZE, startWeather, writeRun } from "@episodekit/testkit/faults";
import { expect, test } from "vitest";
import { python } from "../python.ts";

const WEATHER = { "no faults": {}, ...Object.fromEntries(Object.entries(SCENARIOS).filter(([, it]) => !it.kills)) };

test.runIf(LONG)("what prime-runs loses", { timeout: 1_800_000 }, async () => {
  async function measure(routeName, scenario) {
    const { kind, route } = ROUTES[routeName];
    const dir = scratch();
    // The SDK uploads the Parquet of every tenth step only, by choice. That must not count as a loss.
    writeRun(dir, { kind, ...SIZE, stepStride: 10 });
    const files = readdirSync(dir, { recursive: true })
      .filter((name) => name.endsWith(".jsonl"))
      .sort(new Intl.Collator("en", { numeric: true }).compare)
      .map((name) => join(dir, name));

    const { emulator } = await startWeather(startEmulator, WEATHER[scenario]);
    const settings = JSON.stringify({ files, kind, route, batch: SIZE.batch });
    await python("platform/upload.py", [settings], { env: emulator.env }).finally(emulator.close);
    const ids = emulator.episodeIds();
    const arrived = new Set(ids).size;
    const status = [...emulator.evaluations, ...emulator.trainingRuns].at(-1)?.status;
    return { route: routeName, scenario, lost: SIZE.episodes - arrived, duplicated: ids.length - arrived, status };
  }

  const rows = await Promise.all(
    Object.keys(ROUTES).flatMap((route) => Object.keys(WEATHER).map((scenario) => measure(route, scenario))),
  );
  console.table(rows);
  // The control: without faults nothing is lost, so the other losses are not of this harness's making.
  const intact = Object.keys(ROUTES).map((route) => ({ route, lost: 0, duplicated: 0 }));
  expect(rows.filter(({ scenario }) => scenario === "no faults")).toMatchObject(intact);
});
