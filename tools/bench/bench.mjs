// `npm run bench`: measures the built command beside its first release and the pinned Python packages. See docs/performance.md.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { compare, scale, stall, startup } from "./parts.mjs";
import { release } from "./release.mjs";
import { watch } from "./watch.mjs";

const PARTS = { release, compare, scale, stall, startup, watch };
const CHOICES = {
  parts: Object.keys(PARTS),
  jobs: ["stats", "samples", "training-parquet", "push"],
  workloads: ["eval", "agentic", "train"],
};

const HELP = `Usage: npm run bench -- [flags]

  --parts LIST       ${CHOICES.parts}
  --jobs LIST        ${CHOICES.jobs}
  --workloads LIST   ${CHOICES.workloads}
  --megabytes N      the size of each input (200)
  --times N          how many times larger the input of the part "scale" is (10)
  --runs N           how often our side runs; the median counts (3)
  --release DIR      a built checkout for the part "release" to measure against (release 1.0, built from git)
  --saved-baseline   reuse Python's figures from an earlier run at this size, where there are some

Lists are separated by commas, and default to all.`;

function refuse(message) {
  console.error(`${message}\n\n${HELP}`);
  process.exit(2);
}

function readFlags() {
  const text = (value) => ({ type: "string", default: String(value) });
  const { values } = parseArgs({
    options: {
      ...Object.fromEntries(Object.entries(CHOICES).map(([flag, all]) => [flag, text(all)])),
      megabytes: text(200),
      times: text(10),
      runs: text(3),
      release: { type: "string" },
      "saved-baseline": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const flags = { savedBaseline: values["saved-baseline"], releaseDir: values.release, help: values.help };
  for (const [flag, all] of Object.entries(CHOICES)) {
    flags[flag] = values[flag].split(",");
    if (!flags[flag].every((name) => all.includes(name))) throw new Error(`--${flag} takes ${all.join(", ")}.`);
  }
  for (const flag of ["megabytes", "times", "runs"]) {
    if (!/^[1-9]\d*$/.test(values[flag])) throw new Error(`--${flag} takes a whole number above 0.`);
    flags[flag] = Number(values[flag]);
  }
  return flags;
}

let flags;
try {
  flags = readFlags();
} catch (error) {
  refuse(error.message);
}

if (flags.help) {
  console.log(HELP);
} else {
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  for (const part of flags.parts) await PARTS[part](flags);
}
