import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";

/** The cores that this process may use. Node 20 heeds the affinity mask, but not a container's quota. */
export function usableCores(quotaFile = "/sys/fs/cgroup/cpu.max"): number {
  try {
    const [quota, period] = readFileSync(quotaFile, "utf8").split(" ").map(Number);
    return Math.min(availableParallelism(), Math.ceil(Number(quota) / Number(period)) || Number.POSITIVE_INFINITY);
  } catch {
    return availableParallelism();
  }
}
