import { createHash, randomBytes } from "node:crypto";
import { readFile, readlink, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { sleep } from "../waiting.ts";
import { FILE_MODE, ifPresent, makeFolder, namesIn } from "./files.ts";

const HEARTBEAT_MS = 2000;
const SILENCE_MS = 15_000;

/** `lock-PID-START-MACHINE-NONCE`. The file is empty, so creating it is atomic and needs no disk space. */
const CLAIM = /^lock-(\d+)-(\w+)-(\w+)-\w+$/;

/**
 * Takes a folder for this process, and returns what gives it up. Each contender leaves a claim and then looks
 * for others, so two can never both win, and the claim of a dead process can be removed by anyone.
 */
export async function lock(folder: string): Promise<() => Promise<void>> {
  await makeFolder(folder);
  const machine = await machineId();
  const prefix = `lock-${process.pid}-${(await startOf(process.pid)) ?? 0}-${machine}`;

  for (let earlier: string | undefined; ; ) {
    const name = `${prefix}-${randomBytes(4).toString("hex")}`;
    await writeFile(join(folder, name), "", { mode: FILE_MODE });
    const holder = await findHolder(folder, name, machine);
    if (!holder) return hold(join(folder, name));
    await rm(join(folder, name), { force: true });
    // Another contender steps back too, and returns under a new name. A claim that stays is the holder's.
    if (holder.name === earlier) {
      const message = `${folder} is in use by ${holder.who}. Wait for it to end, or choose another folder.`;
      throw Object.assign(new Error(message), { code: "ERR_SPOOL_LOCKED" });
    }
    earlier = holder.name;
    await sleep({ ms: 50 + Math.random() * 100, keepAlive: true });
  }
}

function hold(claim: string): () => Promise<void> {
  const beat = () => utimes(claim, new Date(), new Date()).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    return rm(claim, { force: true });
  };
}

async function findHolder(folder: string, ours: string, machine: string) {
  for (const name of await namesIn(folder)) {
    const [, pid, start, itsMachine] = CLAIM.exec(name) ?? [];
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
    return (error as NodeJS.ErrnoException).code === "EPERM";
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

/** A process that we cannot see is judged by its heartbeat. */
async function isBeating(claim: string): Promise<boolean> {
  const lastBeat = async () => (await ifPresent(stat(claim)))?.mtimeMs;
  const first = await lastBeat();
  if (first === undefined) return false;
  for (const giveUp = Math.min(first, Date.now()) + SILENCE_MS; Date.now() < giveUp; ) {
    await sleep({ ms: 100, keepAlive: true });
    const latest = await lastBeat();
    if (latest !== first) return latest !== undefined;
  }
  return false;
}
