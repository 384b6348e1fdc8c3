import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findRuns, readRun } from "@episodekit/reader";
import { scratch } from "@episodekit/testkit";
import { loadSources } from "../src/index.ts";

export const jsonl = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Makes a folder of these files, and returns its path. What is not text or bytes is written as JSON. */
export function tree(files, dir = scratch()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(dir, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return dir;
}

export const file = (content, name = "log") => join(tree({ [name]: content }), name);

export async function read(path, ...specs) {
  const runs = await findRuns(path, { sources: await loadSources(specs) });
  const items = [];
  for (const run of runs) for await (const item of readRun(run)) items.push(item);
  const episodes = items.flatMap(({ episode }) => episode ?? []);
  const problems = items.filter(({ type }) => type === "problem").map(({ line, message }) => `${line}: ${message}`);
  return { runs, items, episodes, problems, traces: episodes.map(({ traces }) => traces[0]) };
}

export const said = ({ nodes }) =>
  nodes.map(({ message, sampled }) => `${message.role}${sampled ? "*" : ""}: ${message.content ?? ""}`);
