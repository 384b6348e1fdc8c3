import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { errorCode } from "@episodekit/utils";
import { systemClock } from "../../clock.ts";
import type { VerifiersConfig } from "../../config/schema.ts";
import { unlessAborted } from "../../waiting.ts";

const STOP_GRACE_MS = 15_000;

export interface PythonSetup {
  readonly verifiers: VerifiersConfig;
  /** Where relative paths start. */
  readonly cwd: string;
  /** Takes everything that Python prints. */
  readonly logFile: string;
  readonly signal: AbortSignal;
}

export interface LaunchedServer {
  readonly address: string;
  /** Resolves, to why, when the process has ended. */
  readonly ended: Promise<Error>;
  stop(): Promise<void>;
}

/** The environment's tasks, one a line. A negative limit means all. */
export async function exportTasks(setup: PythonSetup, limit: number): Promise<string> {
  const script = startScript("export_tasks.py", limit > 0 ? [`--limit=${limit}`] : [], setup);
  try {
    const [lines, reason] = await unlessAborted(Promise.all([text(script.stdout), script.ended]), setup.signal);
    if (!script.succeeded()) throw reason;
    return lines;
  } finally {
    await script.stop();
  }
}

/** Starts an env server on a socket that only this user can reach. It ends with this process, however that ends. */
export async function launchServer(setup: PythonSetup): Promise<LaunchedServer> {
  const args = [`--workers=${setup.verifiers.workers}`];
  const { stdout, ended, stop } = startScript("serve_env.py", args, setup);
  try {
    const announced = Promise.race([once(createInterface(stdout), "line"), ended.then((why) => Promise.reject(why))]);
    const [address] = await unlessAborted(announced, setup.signal);
    return { address, ended, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function startScript(name: string, args: string[], { verifiers, cwd, logFile }: PythonSetup) {
  const { python, python_path, config } = verifiers;
  const script = fileURLToPath(new URL(`../../../python/${name}`, import.meta.url));
  const paths = python_path.map((path) => resolve(cwd, path)).concat(process.env.PYTHONPATH || []);
  mkdirSync(dirname(logFile), { recursive: true });
  const log = openSync(logFile, "a", 0o600);
  // Detached, so that Ctrl-C reaches us alone and we stop it in good order.
  const child = spawn(/[\\/]/.test(python) ? resolve(cwd, python) : python, [script, "-", ...args], {
    cwd,
    env: { ...process.env, PYTHONPATH: paths.join(delimiter) },
    stdio: ["pipe", "pipe", log],
    detached: true,
  });
  closeSync(log);
  // The config may hold secrets, so it is not an argument. The pipe then stays open for as long as we live.
  child.stdin?.on("error", () => {}).write(`${JSON.stringify(config)}\n`);

  const ended: Promise<Error> = once(child, "exit").then(
    async ([code, signal]) => {
      const tail = (await readFile(logFile, "utf8").catch(() => "")).trimEnd().split("\n").slice(-6).join("\n");
      return new Error(`${name} ended with ${signal ?? `status ${code}`}. The end of ${logFile}:\n${tail}`);
    },
    (error) =>
      errorCode(error) === "ENOENT" ? new Error(`there is no program ${python}. Set verifiers.python`) : error,
  );

  async function stop(): Promise<void> {
    child.stdin?.end();
    const cancel = systemClock.after(STOP_GRACE_MS, () => child.kill("SIGKILL"));
    await ended.finally(cancel);
    child.stdout?.destroy();
  }
  return { stdout: child.stdout as Readable, ended, stop, succeeded: () => child.exitCode === 0 };
}
