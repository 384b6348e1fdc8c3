// `node tools/bench/python.mjs FILE [RUNS] [stats|table|sink]`: what Python costs. Prints the median seconds as JSON.
import { cp, symlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import { here, inScratch, script } from "./processes.mjs";

const [file, runs = "5", only = ""] = process.argv.slice(2);
await inScratch(async (site) => {
  // The folder is laid out as the wheel is, around the checkout's own build.
  await cp(here("../../apps/python/episodekit"), join(site, "episodekit"), { recursive: true });
  await symlink(process.execPath, join(site, "episodekit/node"));
  await symlink(here("../../apps/cli"), join(site, "episodekit/command"));
  console.log(
    JSON.stringify(await script("python_module.py", [resolve(file), runs, only], { PYTHONPATH: site, HOME: site })),
  );
});
