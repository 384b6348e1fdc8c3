import { type ChildProcessByStdio, spawn } from "node:child_process";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";

/** Slurm signals a job's processes one after another. */
const SPREAD_MS = 100;
const ANSWER_MS = 2000;
/** These end no process that does not ask for them. */
export const HARMLESS: readonly NodeJS.Signals[] = ["SIGURG", "SIGWINCH", "SIGCONT"];

/**
 * Tells a signal that was sent to this process alone from one that was sent to its whole group, as by a terminal's
 * Ctrl-C, or to every process, as by Slurm. Node does not say who sent a signal. So an idle shell sits in the group,
 * and dies of those that are not for us alone.
 */
export class GroupProbe {
  readonly #killedBy = new Set<NodeJS.Signals>();
  #shell: ChildProcessByStdio<Writable, Readable, null> | undefined;
  #answered: (() => void)[] = [];

  constructor() {
    if (process.platform !== "win32") this.#start();
  }

  /** Whether the others have had the signal that this process has just received. */
  async wasSent(signal: NodeJS.Signals): Promise<boolean> {
    // A console's events reach every process that is attached to it.
    if (process.platform === "win32") return true;
    await setTimeout(SPREAD_MS);
    // A shell with a fatal signal pending never answers, so its answer or its exit settles the question.
    const answered = new Promise<void>((resolve) => this.#answered.push(resolve));
    if (this.#shell) {
      this.#shell.stdin.write("\n");
      await Promise.race([answered, setTimeout(ANSWER_MS, undefined, { ref: false })]);
    }
    return this.#killedBy.delete(signal);
  }

  close(): void {
    this.#shell?.stdin.end();
    this.#shell = undefined;
  }

  #start(): void {
    // It ends with its input, and so with this process, however that ends.
    const traps = HARMLESS.map((name) => constants.signals[name]).map((number) => `trap "exit ${number}" ${number};`);
    const shell = spawn("/bin/sh", ["-c", `ulimit -c 0; ${traps.join(" ")} while read -r _; do echo; done`], {
      stdio: ["pipe", "pipe", "ignore"],
      env: {},
    });
    const answer = () => {
      for (const resolve of this.#answered.splice(0)) resolve();
    };
    this.#shell = shell;
    shell.on("error", () => this.close());
    shell.stdin.on("error", () => {});
    shell.stdout.on("data", answer);
    shell.on("exit", (code, fatal) => {
      const signal = fatal ?? HARMLESS.find((name) => constants.signals[name] === code);
      if (signal) this.#killedBy.add(signal);
      if (signal && this.#shell === shell) this.#start();
      else this.#shell = undefined;
      answer();
    });
  }
}
