// `npm run bench`: measures the built command beside its last release and the pinned Python packages. See docs/reference/performance.md.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { commands, JOBS } from "./commands.mjs";
import { memory, scale, stall, startup, verifiers } from "./parts.mjs";
import { SHAPES } from "./shapes.mjs";
import { watch } from "./watch.mjs";

const PARTS = { commands, memory, verifiers, scale, stall, startup, watch };
const CHOICES = {
  parts: Object.keys(PARTS),
  jobs: Object.keys(JOBS),
  shapes: Object.keys(SHAPES),
  sizes: ["small", "large"],
};

const HELP = `Usage: npm run bench -- [flags]

  --parts LIST       ${CHOICES.parts}
  --jobs LIST        ${CHOICES.jobs}
  --shapes LIST      ${CHOICES.shapes}
  --sizes LIST       ${CHOICES.sizes}
  --path PATH        a run or a folder of runs of your own, timed in place of the shapes; may be repeated
  --megabytes N      the size of a large input (300)
  --times N          how many times larger the input of the part "scale" is (10)
  --runs N           how often each side runs; the median counts (3)
  --release DIR      a built checkout for the part "commands" to measure against (release 1.1, built from git)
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
      megabytes: text(300),
      times: text(10),
      runs: text(3),
      path: { type: "string", multiple: true, default: [] },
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
  const shapes = values.path.length > 0 ? [] : flags.shapes;
  const workloads = flags.shapes.filter((shape) => ["eval", "agentic", "train"].includes(shape));
  return { ...flags, shapes, workloads, paths: values.path };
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
