import { fstatSync, readdirSync, readlinkSync } from "node:fs";

/** A pipe's time comes from a clock that can lag by a tick of the kernel's. */
const TICK_MS = 10;

/**
 * The descriptors above stderr that this process was started with, as by `3>log`, `<(...)` or `srun`. Node marks them
 * like its own, to be closed in a child, so they are told apart by what they are. Call this before anything is opened.
 */
export function inheritedDescriptors(): number[] {
  if (process.platform === "win32") return [];
  const open = readdirSync("/dev/fd").flatMap((name) => {
    try {
      const isOfEventLoop = process.platform === "linux" && readlinkSync(`/dev/fd/${name}`).startsWith("anon_inode:");
      return isOfEventLoop ? [] : [{ descriptor: Number(name), stats: fstatSync(Number(name)) }];
    } catch {
      // The listing's own descriptor is closed by now.
      return [];
    }
  });
  // Node wakes itself through pipes of which it holds both ends. So does `make`, but its pipe is older than Node.
  const isOwnPipe = ({ descriptor, stats }: (typeof open)[number]) =>
    stats.isFIFO() &&
    stats.ctimeMs >= performance.timeOrigin - TICK_MS &&
    open.some((other) => other.descriptor > 2 && other.descriptor !== descriptor && other.stats.ino === stats.ino);
  return open.filter((one) => one.descriptor > 2 && !isOwnPipe(one)).map(({ descriptor }) => descriptor);
}
