// Loaded into our command, to say at its exit what it used.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");

process.on("exit", () => {
  if (!require("node:worker_threads").isMainThread) return;
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  // On Linux `maxRSS` starts at the size of the parent, which may hold the emulator.
  const own = existsSync("/proc/self/status") && /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
  const usage = { peakMiB: (own ? own[1] : maxRSS) / 1024, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 };
  writeFileSync(process.env.USAGE_FILE, JSON.stringify(usage));
});
