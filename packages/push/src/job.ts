import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { PushConfigError } from "./errors.ts";
import { GroupProbe } from "./group-probe.ts";

const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;

export interface JobExit {
  /** As a shell gives it: 128 and the signal's number, if a signal ended the job. */
  readonly code: number;
  readonly signal: NodeJS.Signals | null;
}

export interface Job {
  readonly exited: Promise<JobExit>;
  kill(signal: NodeJS.Signals): void;
  /** Gives this process its signals back. */
  release(): void;
}

/**
 * Starts a command on this process's own stdin, stdout and stderr, and in its process group, as a shell script would.
 * Until the job is released, signals do not end this process: each reaches the job once, and `onSignal` too.
 */
export async function startJob(command: readonly string[], onSignal: (signal: NodeJS.Signals) => void): Promise<Job> {
  // Node makes a pipe non-blocking when it first uses it, for all who share it. Starting a process undoes that, so
  // the first use must come before: Python fails on a full pipe that does not block.
  void [process.stdin, process.stdout, process.stderr];
  const hangUpIgnored = isUnderNohup();
  const [file = "", ...args] = hangUpIgnored ? ["/bin/sh", "-c", 'trap "" HUP; exec "$@"', "sh", ...command] : command;
  const probe = new GroupProbe();
  const deciding = new Set<NodeJS.Signals>();
  let child: ChildProcess | undefined;

  async function forward(signal: NodeJS.Signals): Promise<void> {
    // A launcher such as npm or uv passes on a signal that this process has had from the terminal too.
    if (deciding.has(signal) || (signal === "SIGHUP" && hangUpIgnored)) return;
    deciding.add(signal);
    onSignal(signal);
    const jobHasIt = (await probe.wasSent(signal)) && groupOf(child?.pid) === groupOf(process.pid);
    deciding.delete(signal);
    if (!jobHasIt) child?.kill(signal);
  }

  const signals = FORWARDED.filter((signal) => signal in constants.signals);
  for (const signal of signals) process.on(signal, forward);
  const release = () => {
    for (const signal of signals) process.off(signal, forward);
    probe.close();
  };
  try {
    const started = spawn(file, args, { stdio: "inherit" });
    child = started.on("error", () => {});
    const exited = new Promise<JobExit>((resolve) => {
      started.on("exit", (code, signal) =>
        resolve({ code: signal ? 128 + constants.signals[signal] : (code ?? 1), signal }),
      );
    });
    await once(started, "spawn");
    return { exited, kill: (signal) => void started.kill(signal), release };
  } catch (cause) {
    release();
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new PushConfigError(`Cannot run ${file}: ${code === "ENOENT" ? "no such command" : message}.`, { cause });
  }
}

/**
 * Node forgets that `nohup` had it ignore SIGHUP, and so would the job. What `nohup` leaves to be seen is a process
 * that has a terminal and writes nothing to it.
 */
function isUnderNohup(): boolean {
  if (isatty(1) || isatty(2)) return false;
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}

/** A process's group, where the system says. `timeout` and `setsid` leave ours, and so miss what is sent to it. */
function groupOf(pid: number | undefined): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1)?.split(" ")[2];
  } catch {
    return undefined;
  }
}
