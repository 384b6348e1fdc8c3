import { createHash, randomBytes } from "node:crypto";
import { mkdir, open, readdir, readFile, readlink, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { errorCode } from "./errors.ts";
import { sleep } from "./sleep.ts";

const HEARTBEAT_MS = 2000;
const SILENCE_MS = 15_000;

/** `lock-PID-START-MACHINE-NONCE`. The file is empty, so creating it is atomic and needs no disk space. */
const LOCK_FILE = /^lock-(\d+)-(\w+)-(\w+)-\w+$/;

export const isLockFile = (name: string) => LOCK_FILE.test(name);

const ifPresent = <T>(operation: Promise<T>) =>
  operation.catch((error) => (errorCode(error) === "ENOENT" ? undefined : Promise.reject(error)));

/**
 * Gives a folder to one process. Each contender writes a lock file and then looks for others, so two can never both
 * win, and the file of a dead process can be removed by anyone.
 */
export class FolderLock {
  readonly #folder: string;
  #held: { readonly file: string; readonly heartbeat: NodeJS.Timeout } | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Rejects with the code `ERR_SPOOL_LOCKED` if another process has the folder. */
  async acquire(): Promise<void> {
    const folder = this.#folder;
    await this.release();
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const machine = await machineId();
    const prefix = `lock-${process.pid}-${(await startOf(process.pid)) ?? 0}-${machine}`;

    for (let earlier: string | undefined; ; ) {
      const name = `${prefix}-${randomBytes(4).toString("hex")}`;
      await this.#write(join(folder, name));
      const holder = await findHolder(folder, name, machine).catch(async (error) => {
        await this.release();
        throw error;
      });
      if (!holder) return;
      await this.release();
      // Another contender steps back too, and returns under a new name. A file that stays is the holder's.
      if (holder.name === earlier) {
        const message = `${folder} is in use by ${holder.who}. Wait for it to end, or choose another folder.`;
        throw Object.assign(new Error(message), { code: "ERR_SPOOL_LOCKED" });
      }
      earlier = holder.name;
      await sleep({ ms: 50 + Math.random() * 100, keepAlive: true });
    }
  }

  /** The heartbeat starts at once, so that a contender that waits for a silent holder is not taken for dead itself. */
  async #write(file: string): Promise<void> {
    await writeFile(file, "", { mode: 0o600 });
    const beat = () => utimes(file, new Date(), new Date()).catch(() => {});
    this.#held = { file, heartbeat: setInterval(beat, HEARTBEAT_MS).unref() };
  }

  /** False once the lock file is gone: with its folder, or because another process took this one for dead. */
  async isHeld(): Promise<boolean> {
    return this.#held !== undefined && (await ifPresent(stat(this.#held.file))) !== undefined;
  }

  async release(): Promise<void> {
    if (!this.#held) return;
    clearInterval(this.#held.heartbeat);
    await rm(this.#held.file, { force: true });
    this.#held = undefined;
  }
}

async function findHolder(folder: string, ours: string, machine: string) {
  for (const name of (await readdir(folder)).sort()) {
    const [, pid, start, itsMachine] = LOCK_FILE.exec(name) ?? [];
    if (pid === undefined || name === ours) continue;
    const path = join(folder, name);
    if (itsMachine === machine ? await isRunning(Number(pid), start) : await isBeating(path)) {
      return { name, who: `process ${pid}${itsMachine === machine ? "" : " of another machine or container"}` };
    }
    await rm(path, { force: true });
  }
  return undefined;
}

async function isRunning(pid: number, start: string | undefined): Promise<boolean> {
  const now = await startOf(pid);
  if (now !== undefined) return now === start;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** When a process started, where the system says. It tells a process from a later one with the same number. */
async function startOf(pid: number): Promise<string | undefined> {
  const status = await readFile(`/proc/${pid}/stat`, "latin1").catch(() => undefined);
  const fields = status?.slice(status.lastIndexOf(")") + 2).split(" ");
  return fields?.[0] === "Z" ? "dead" : fields?.[19];
}

/** The same for processes that can see each other's numbers. */
async function machineId(): Promise<string> {
  const namespace = await readlink("/proc/self/ns/pid").catch(() => "");
  const boot = await readFile("/proc/sys/kernel/random/boot_id", "latin1").catch(() => "");
  return createHash("sha256").update(`${hostname()} ${boot} ${namespace}`).digest("hex").slice(0, 12);
}

/**
 * A process that we cannot see is alive if its lock file changes while we watch it. The file's time is never compared
 * with ours, since two machines' clocks can differ by more than any wait.
 */
async function isBeating(path: string): Promise<boolean> {
  const first = await lastBeat(path);
  if (first === undefined) return false;
  for (const giveUp = performance.now() + SILENCE_MS; performance.now() < giveUp; ) {
    await sleep({ ms: 100, keepAlive: true });
    const latest = await lastBeat(path);
    if (latest !== first) return latest !== undefined;
  }
  return false;
}

/** The file is opened, because NFS may answer a plain `stat` from its cache for a minute. */
async function lastBeat(path: string): Promise<number | undefined> {
  const file = await ifPresent(open(path));
  return file && (await file.stat().finally(() => file.close())).mtimeMs;
}
