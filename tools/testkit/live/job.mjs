// The simulated job as a process: node job.mjs DIR OPTIONS. The options are those of `simulateJob`, as JSON, and
// `pauseMs` between writes, `exit` for its status, and `hangAfter`: after so many writes it waits, and unless it
// is `quiet` prints "waiting".
import { setTimeout } from "node:timers/promises";
import { simulateJob } from "./writer.mjs";

const [dir, json = "{}"] = process.argv.slice(2);
const { pauseMs = 0, exit = 0, hangAfter, quiet, ...options } = JSON.parse(json);
let writes = 0;
for (const _ of simulateJob(dir, options)) {
  if (++writes === hangAfter) {
    if (!quiet) console.log(`waiting ${process.pid}`);
    await setTimeout(120_000);
  }
  if (pauseMs > 0) await setTimeout(pauseMs);
}
process.exitCode = exit;
