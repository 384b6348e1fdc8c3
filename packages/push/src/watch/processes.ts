// What Linux says in /proc about other processes. Elsewhere these find nothing, and only a run's growth shows a writer.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, sep } from "node:path";

export interface ProcessFacts {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly session: number;
  /** In clock ticks since the machine started. */
  readonly startedAt: number;
}

/** The bits of a descriptor's flags that are 0 if it is only for reading. */
const ACCESS_MODE = 0o3;

/** A process can go at any moment, and most belong to other users. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const numbersIn = (folder: string) => ifReadable(() => readdirSync(folder))?.filter((name) => /^\d+$/.test(name)) ?? [];

export function factsOf(pid: number | undefined): (ProcessFacts & { readonly hasExited: boolean }) | undefined {
  const fields = ifReadable(() => readFileSync(`/proc/${pid}/stat`, "latin1"))
    ?.split(") ")
    .at(-1)
    ?.split(" ");
  if (!fields || pid === undefined) return undefined;
  const [parent, group, session, startedAt] = [1, 2, 3, 19].map((at) => Number(fields[at])) as [
    number,
    number,
    number,
    number,
  ];
  return { pid, parent, group, session, startedAt, hasExited: fields[0] === "Z" };
}

/**
 * The processes that a job has left running, and their children. Nothing links an orphan to its first parent. So these
 * are the orphans that are no older than the job, and that have its process group or its working folder.
 */
export function leftBehindBy(job: ProcessFacts): Set<number> {
  const all = new Map(numbersIn("/proc").map((name) => [Number(name), factsOf(Number(name))]));
  const ancestors = new Set<number>();
  for (let at = all.get(process.ppid); at; at = all.get(at.parent)) ancestors.add(at.pid);
  const younger = [...all.values()].flatMap((one) =>
    one && !one.hasExited && one.startedAt >= job.startedAt ? one : [],
  );
  const folderOf = (pid: number) => ifReadable(() => readlinkSync(`/proc/${pid}/cwd`));
  const isOrphan = ({ parent, session }: ProcessFacts) =>
    parent !== process.pid && (parent === 1 || (ancestors.has(parent) && all.get(parent)?.session !== session));
  const isOfJob = ({ pid, group }: ProcessFacts) =>
    pid !== process.pid && (group === job.group || folderOf(pid) === folderOf(process.pid));
  const left = new Set(younger.filter((one) => isOrphan(one) && isOfJob(one)).map(({ pid }) => pid));
  // The loop also visits what it adds.
  for (const pid of left) for (const child of younger) if (child.parent === pid) left.add(child.pid);
  return left;
}

/** The other processes that have a run's records or metrics open for writing, as prime-rl has for as long as it runs. */
export function writersOf(run: string): number[] {
  const writes = (link: string) => {
    const file = readlinkSync(link);
    const isOfRun =
      file === run || (file.startsWith(join(run, sep)) && /(\d|traces|results|metrics)\.jsonl$/.test(file));
    const flags = isOfRun && /^flags:\s*(\d+)/m.exec(readFileSync(link.replace("/fd/", "/fdinfo/"), "latin1"))?.[1];
    return flags && (Number.parseInt(flags, 8) & ACCESS_MODE) !== 0;
  };
  const isWriter = (pid: string) =>
    numbersIn(`/proc/${pid}/fd`).some((fd) => ifReadable(() => writes(`/proc/${pid}/fd/${fd}`)));
  return numbersIn("/proc")
    .filter((pid) => Number(pid) !== process.pid && isWriter(pid))
    .map(Number);
}
