// The job that the part "watch" wraps. It prints what it measured as JSON, and reads its parent's CPU time in /proc.
//   idle DIR SECONDS    resumes a run, waits for its parent to catch up, and then writes nothing
//   write FILE TARGET MB_PER_SECOND    copies a file at that rate, in pieces that tear lines
import { appendFileSync, createReadStream, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

const TICKS_PER_SECOND = 100;

function parentCpuSeconds() {
  const fields = readFileSync(`/proc/${process.ppid}/stat`, "latin1").split(") ").at(-1).split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

async function parentCpuShare(seconds) {
  const before = parentCpuSeconds();
  await setTimeout(seconds * 1000);
  return (parentCpuSeconds() - before) / seconds;
}

async function idle(dir, seconds) {
  mkdirSync(join(dir, "logs/attempt_2"));
  await parentCpuShare(5);
  while ((await parentCpuShare(5)) > 0.05);
  return { cpuShare: await parentCpuShare(Number(seconds)) };
}

async function write(file, target, megabytesPerSecond) {
  mkdirSync(dirname(target), { recursive: true });
  const startedAt = Date.now();
  let bytes = 0;
  for await (const piece of createReadStream(file, { highWaterMark: 1e6 })) {
    bytes += piece.length;
    await setTimeout(Math.max(0, startedAt + bytes / (megabytesPerSecond * 1000) - Date.now()));
    appendFileSync(target, piece);
  }
  return { bytes, startedAt, endedAt: Date.now() };
}

const [mode, ...args] = process.argv.slice(2);
console.log(JSON.stringify(await { idle, write }[mode](...args)));
