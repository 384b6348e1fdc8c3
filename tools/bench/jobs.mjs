// One job on one file, by either side. Each result has an `outcome`, on which the two must agree.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { loadavg } from "node:os";
import { dirname, join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { NOW } from "./inputs.mjs";
import { episodekit, inScratch, script } from "./processes.mjs";

const FIGURES = ["episodes", "traces", "avg_reward", "avg_error", "avg_metrics", "usage", "num_turns"];
const TOKENS = ["num_input_tokens", "num_output_tokens", "num_total_tokens"];

/** Our command. Without `check`, an exported file is not read again, and there is no `outcome`. */
export async function ours(job, file, { check }) {
  if (job === "stats") {
    const result = await episodekit(["stats", file, "--json"]);
    const report = JSON.parse(result.stdout);
    return { ...result, outcome: Object.fromEntries([...FIGURES, ...TOKENS].map((key) => [key, report[key]])) };
  }
  if (job === "push") return pushed((env) => episodekit(["push", file, "--sink", "platform"], env));
  const place = job === "training-parquet" ? ["--run-id", "bench", "--step", "1"] : [];
  return exported(job, check, (out) => episodekit(["export", file, "--format", job, "--out", out, ...place]));
}

/** Upstream's functions. Each result is saved beside the file, and `saved` reuses it. */
export async function upstream(job, file, { saved }) {
  const baseline = join(dirname(file), `.${job}.baseline`);
  if (saved && existsSync(baseline)) return { ...JSON.parse(await readFile(baseline, "utf8")), saved };

  const run = async (out, env) => ({ ...(await script("upstream.py", [job, file, out], env)), load: loadavg()[0] });
  let result;
  if (job.endsWith("stats")) result = await run("");
  else if (job === "push") result = await pushed((env) => run("", env));
  else result = await exported(job, true, run);
  await writeFile(baseline, JSON.stringify({ ...result, at: new Date() }));
  return result;
}

function exported(format, check, write) {
  return inScratch(async (dir) => {
    const out = join(dir, "out");
    return { ...(await write(out)), outcome: check ? await script("digest.py", [format, out]) : undefined };
  });
}

export async function withEmulator(work) {
  const emulator = await startEmulator({ now: NOW, keepBodies: false });
  try {
    return await work(emulator);
  } finally {
    await emulator.close();
  }
}

function pushed(push) {
  return withEmulator(async (emulator) => {
    const result = await push(emulator.env);
    const ids = emulator.episodeIds();
    const digest = createHash("sha256").update(ids.join()).digest("hex");
    return { ...result, outcome: { episodes: ids.length, uploaded: emulator.uploads.length > 0, digest } };
  });
}

/** Equal, except that two ways of summing floats may differ in the last digits. */
export function agree(a, b, tolerance = 1e-12) {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= tolerance * Math.abs(a);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => agree(a[key], b[key], tolerance));
}
