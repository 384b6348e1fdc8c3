import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export { chromiumPath } from "./browser.ts";
export { cache, cached, condaProgram, installer, realHome } from "./cache.ts";
export { derivedFigures } from "./derived-figures.ts";
export { codeBlocks } from "./markdown.ts";
export { combNodes, episodeRecord, nodeRecord, taskRecord, traceRecord } from "./records.ts";

/** The workspace's root folder. */
export const root = fileURLToPath(new URL("../..", import.meta.url));

/** The path of a shared fixture, such as `fixture("sample-run/multi")`. */
export const fixture = (path: string) => join(root, "tools/testkit/fixtures", path);

/** The non-blank lines of a text file. */
export const readLines = (path: string) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.trim() !== "");

/** The values of a JSON Lines file. */
export const readJsonl = (path: string) => readLines(path).map((line) => JSON.parse(line));

/** An empty folder that is removed when the current test ends. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), "episodekit-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

interface CliOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  input?: string | Uint8Array | Readable;
}

/** Starts the built `episodekit` command. Await the result for its outcome, or signal its `child`. */
export function episodekit(args: string[], { env, cwd, input }: CliOptions = {}) {
  const bin = join(root, "apps/cli/bin/episodekit.js");
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  // The command may exit without reading its input.
  child.stdin.on("error", () => {});
  if (input instanceof Readable) input.pipe(child.stdin);
  else child.stdin.end(input);
  const done = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ status, ...output }));
  });
  return Object.assign(done, { child: child as ChildProcess, output });
}
export { type ChatBody, chatServer } from "./chat-server.ts";
export { zstdFrame } from "./live/files.mjs";
export { LAYOUTS, simulateJob } from "./live/writer.mjs";
export { quizRecord, trainingRun, writeRun } from "./quiz-runs.ts";

/** The command that runs `simulateJob` as a process. See `live/job.mjs` for its further options. */
export const jobCommand = (dir: string, options = {}) => [
  process.execPath,
  join(root, "tools/testkit/live/job.mjs"),
  dir,
  JSON.stringify(options),
];
export { decodeSpans, startServer } from "./otlp.ts";
