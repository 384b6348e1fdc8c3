import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { openRun } from "@episodekit/orchestrator";
import { startToy } from "@episodekit/orchestrator/toy";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { starting } from "../../exit.ts";
import { print, warn } from "../../output.ts";
import { builtinSinks } from "../../sinks.ts";
import { conclusion, introduction } from "./text.ts";
import { tourSink } from "./tour-sink.ts";

const OUT = "episodekit-out";

export async function run(): Promise<void> {
  // The user's own account, launcher and proxy have no part in this.
  for (const name of Object.keys(process.env)) {
    if (/^PRIME_|^(https?|all)_proxy$/i.test(name)) delete process.env[name];
  }
  const dir = await starting(newFolder);
  await print(introduction().join("\n"));

  const [toy, emulator] = await Promise.all([startToy({ outage: [4, 5] }), startEmulator()]);
  try {
    // Naming a context keeps a project's pinned one from being looked up. Every address is the emulator's.
    const platform = { ...emulator.sinkOptions, context: "production", attach: false };
    const sinks = [tourSink, "file", { sink: "platform", options: platform }];
    // The emulator's address is of no use once the demo has ended.
    const onWarning = (message: string) => void (message.includes(`uploading to ${emulator.url}`) || warn(message));
    const opened = await starting(() =>
      openRun({ ...toy.config, dir, sinks }, { builtins: builtinSinks(), onWarning }),
    );
    const { error, delivery } = await opened.start();
    const stuck = delivery.sinks.find((sink) => !sink.finished);
    if (error || stuck) throw new Error(error ?? `the ${stuck?.name} sink did not finish: ${stuck?.problem}`);

    const written = delivery.sinks.find((sink) => sink.name === "file")?.delivered ?? 0;
    const stored = emulator.episodeIds().length;
    await print(conclusion({ dir, beliefs: toy.beliefs(), written, stored }).join("\n"));
  } finally {
    toy.close();
    await emulator.close();
  }
}

/** Claims `demo`, or else `demo-2` and so on, so that an earlier run is never touched. */
function newFolder(): string {
  mkdirSync(OUT, { recursive: true });
  for (let n = 1; ; n++) {
    const dir = join(OUT, n === 1 ? "demo" : `demo-${n}`);
    try {
      mkdirSync(dir);
      return dir;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}
