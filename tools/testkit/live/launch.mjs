// What prime-rl 0.11 does around its episodes: the configs of each launch, and its engines' metrics.
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeJson } from "./files.mjs";

/** Writes a launch's config, and returns the folder that holds it. The launcher does this even if it only submits. */
export function writeLaunch({ dir, attempt, uploads }, program, config) {
  const resolved = join(dir, `configs/attempt_${attempt}/resolved`);
  writeJson(join(resolved, `${program}.json`), { ...config, monitors: { file: {}, prime: uploads ? {} : null } });
  rmSync(join(dir, "configs/latest"), { force: true });
  symlinkSync(`attempt_${attempt}`, join(dir, "configs/latest"));
  return resolved;
}

/** One reading of vLLM's metrics, which prime-rl logs every 5 seconds with no step. */
export const engineReading = ({ engineValues, random }) =>
  Object.fromEntries(Array.from({ length: engineValues }, (_, at) => [`inference/engine_0/metric_${at}`, random()]));
