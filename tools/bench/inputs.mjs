import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { appendFile, mkdir, open, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { cached, episodekit, here } from "./processes.mjs";

const GENERATOR = here("generate.mjs");
const VERSION = createHash("sha256").update(readFileSync(GENERATOR)).digest("hex").slice(0, 8);

/** When the emulator's clock starts, so that Traces takes every generated timestamp. */
export const NOW = new Date("2027-01-01");

/** A workload's file, in the cache folder. verifiers 0.4.0 refuses what 0.3.1 wrote, so it is migrated for both sides. */
export async function workloadFile(workload, megabytes) {
  const dir = await cached(`bench-${workload}-${megabytes}-${VERSION}`, async (draft) => {
    await mkdir(draft);
    const generated = join(draft, "generated.jsonl");
    const file = await open(generated, "w");
    const stdio = ["ignore", file.fd, "inherit"];
    const [status] = await once(spawn(process.execPath, [GENERATOR, workload, megabytes], { stdio }), "exit");
    await file.close();
    if (status !== 0) throw new Error(`Could not generate ${workload}.`);
    await episodekit(["migrate", generated, "--out", join(draft, "traces.jsonl")]);
    await rm(generated);
  });
  return join(dir, "traces.jsonl");
}

/** Writes a file several times over, each time with ids and tasks of its own. Generating as much would take minutes. */
export async function enlarge(source, times, target) {
  const bytes = await readFile(source);
  const text = bytes.toString("latin1");
  const ends = Array.from(text.matchAll(/"(id|key|hash)":"[\da-f]{32}/g), (match) => match.index + match[0].length);
  for (let copy = 0; copy < times; copy++) {
    for (const end of ends) bytes.write(copy.toString(16).padStart(4, "0"), end - 4);
    await appendFile(target, bytes);
  }
}
