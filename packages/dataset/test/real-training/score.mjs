// Scores the diagnosis on recordings of real training, finished and replayed live. Build first.
//   node score.mjs FOLDER [NAME...]
// FOLDER holds NAME.jsonl.gz for each recording, and labels.json.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readRecording, replay } from "./replay.mjs";

const [folder, ...chosen] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node score.mjs FOLDER [NAME...]");
  process.exit(2);
}
const labels = JSON.parse(readFileSync(join(folder, "labels.json"), "utf8"));
const converter = fileURLToPath(new URL("to-run.mjs", import.meta.url));

async function score(name) {
  const scratch = mkdtempSync(join(tmpdir(), "recording-"));
  try {
    execFileSync(process.execPath, [converter, join(folder, `${name}.jsonl.gz`), join(scratch, "run")]);
    const { report, alerts } = replay(await readRecording(join(scratch, "run")));
    const { onset, first_finding: causes } = labels[name];
    const [first] = report.findings;
    const told = alerts.map(({ step, findings }) => `${findings[0].code} at step ${step}`).join(", ");
    const label = causes.length > 0 ? `${causes.join(" or ")} from ${onset}` : "healthy";
    console.log(
      `${name} (${label}): ${first ? `${first.code} from ${first.onset}` : "no finding"}; told ${told || "nothing"}`,
    );
    return {
      troubled: causes.length > 0,
      found: first !== undefined,
      right: causes.includes(first?.code),
      alerts: alerts.length,
    };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const results = [];
for (const name of chosen.length > 0 ? chosen : Object.keys(labels)) results.push(await score(name));
const [troubled, healthy] = [true, false].map((wanted) => results.filter((result) => result.troubled === wanted));
const share = (runs, test) => `${runs.filter(test).length} of ${runs.length}`;
console.log(`
Troubled runs with a finding: ${share(troubled, ({ found }) => found)}
  whose first finding is the cause: ${share(troubled, ({ right }) => right)}
  told live exactly once: ${share(troubled, ({ alerts }) => alerts === 1)}
Healthy runs with a finding: ${share(healthy, ({ found }) => found)}
  at any step of a live replay: ${share(healthy, ({ alerts }) => alerts > 0)}`);
