// `node tools/bench/inspect.mjs [SAMPLES] [RUNS] [eval|json]`: the first `stats` of a large Inspect log, against Inspect's
// `read_eval_log`. Ours is the whole command with no index. Theirs is the call alone, without Python's start or imports.
// Each sample is a dialogue of 8 model calls. Prints the medians as JSON.
import { join } from "node:path";
import { cached, episodekit, medianOf, script } from "./processes.mjs";

const [samples = "2000", runs = "3", format = "eval"] = process.argv.slice(2);
const inspect = (...args) => script("inspect_log.py", args, {}, "other-tools");

const folder = await cached(`inspect-log-${samples}-${format}`, async (draft) => {
  await inspect("write", join(draft, `log.${format}`), samples);
});
const log = join(folder, `log.${format}`);
const theirs = await medianOf(Number(runs), () => inspect("read", log));
const { stdout, seconds, peakMiB } = await medianOf(Number(runs), () => episodekit(["stats", log, "--json"]));
if (JSON.parse(stdout).episodes !== theirs.samples)
  throw new Error("The two readers found different numbers of samples.");
console.log(JSON.stringify({ log, ours: { seconds, peakMiB }, theirs, ratio: theirs.seconds / seconds }));
