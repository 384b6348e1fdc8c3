import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { PushConfigError } from "../errors.ts";
import { GroupProbe, HARMLESS } from "./group-probe.ts";
import { factsOf, leftBehindBy } from "./processes.ts";

/** Every signal that Node can catch, but for those that a process gets for its own faults, children and writes. */
const FORWARDED = [
  ...["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGABRT"],
  ...["SIGALRM", "SIGVTALRM", "SIGXCPU", "SIGPWR", "SIGIO", "SIGURG", "SIGWINCH", "SIGCONT"],
] as NodeJS.Signals[];

export interface JobExit {
  /** As a shell gives it: 128 and the signal's number, if a signal ended the job. */
  readonly code: number;
  readonly signal: NodeJS.Signals | null;
}

export interface Job {
  readonly exited: Promise<JobExit>;
  kill(signal: NodeJS.Signals): void;
  /** The ids of the processes that it has left running, once it has exited. */
  leftBehind(): ReadonlySet<number>;
  /** Gives this process its signals back. */
  release(): void;
}

interface JobOptions {
  readonly descriptors?: readonly number[] | undefined;
  readonly onSignal: (signal: NodeJS.Signals) => void;
}

/**
 * Starts a command on this process's own stdin, stdout and stderr, and in its process group, as a shell script would.
 * Until the job is released, signals do not end this process: each reaches the job once, and `onSignal` too.
 */
export async function startJob(command: readonly string[], { descriptors = [], onSignal }: JobOptions): Promise<Job> {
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
    if (!HARMLESS.includes(signal)) onSignal(signal);
    // `timeout` and `setsid` leave our group, and so miss what is sent to it.
    const jobHasIt = (await probe.wasSent(signal)) && factsOf(child?.pid)?.group === factsOf(process.pid)?.group;
    deciding.delete(signal);
    if (!jobHasIt) child?.kill(signal);
  }

  /** Stops the job and then this process, which a handler would otherwise keep running. */
  function suspend(): void {
    child?.kill("SIGTSTP");
    process.off("SIGTSTP", suspend).kill(process.pid, "SIGTSTP");
    process.on("SIGTSTP", suspend);
  }

  if ("SIGTSTP" in constants.signals) process.on("SIGTSTP", suspend);
  const signals = FORWARDED.filter((signal) => signal in constants.signals);
  for (const signal of signals) process.on(signal, forward);
  const release = () => {
    for (const signal of signals) process.off(signal, forward);
    process.off("SIGTSTP", suspend);
    probe.close();
  };
  try {
    const length = Math.max(2, ...descriptors) + 1;
    const stdio = Array.from({ length }, (_, at) => (at <= 2 ? "inherit" : descriptors.includes(at) ? at : "ignore"));
    const started = spawn(file, args, { stdio });
    const facts = factsOf(started.pid);
    child = started.on("error", () => {});
    const exited = new Promise<JobExit>((resolve) => {
      started.on("exit", (code, signal) =>
        resolve({ code: signal ? 128 + constants.signals[signal] : (code ?? 1), signal }),
      );
    });
    await once(started, "spawn");
    // Whoever is at the other end must see it close when the job closes it.
    for (const one of descriptors) if (fstatSync(one).isFIFO() || fstatSync(one).isSocket()) closeSync(one);
    const leftBehind = () => (facts ? leftBehindBy(facts) : new Set<number>());
    return { exited, kill: (signal) => void started.kill(signal), leftBehind, release };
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
