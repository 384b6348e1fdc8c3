// How often a diagnosis is right on simulated runs. DIAGNOSE_RUNS=N measures on N runs of each kind, and larger ones.
import { simulateRun, TROUBLES } from "@episodekit/testkit/simulate";
import { expect, test } from "vitest";
import { digestEpisode, digestSignals, RunDiagnosis } from "../index.ts";

const long = Number(process.env.DIAGNOSE_RUNS ?? 0);
const firstSeed = Number(process.env.SEED ?? 5_000_000);
const maxEpisodes = long ? 4000 : 800;
const timeout = 3_600_000;

function diagnosed(seed, trouble) {
  const { records, ...run } = simulateRun({ seed, trouble, maxEpisodes });
  const diagnosis = new RunDiagnosis();
  for (const episode of records) diagnosis.add(digestEpisode(episode), digestSignals(episode));
  return { seed, trouble, ...run, findings: diagnosis.report().findings };
}

const runsOf = (count, from, trouble) => Array.from({ length: count }, (_, at) => diagnosed(from + at, trouble));

function report(title, wrong, runs) {
  const lines = wrong.map(
    ({ findings, ...run }) => `${JSON.stringify(run)} ${findings.map(({ message }) => message).join(" ")}`,
  );
  const text = [`${title}: ${wrong.length} of ${runs.length}`, ...lines].join("\n");
  if (long) console.log(text);
  return text;
}

test("at most 5% of healthy runs have a finding", { timeout }, () => {
  const runs = runsOf(long ? 10 * long : 40, firstSeed);
  const flagged = runs.filter(({ findings }) => findings.length > 0);
  expect(flagged.length / runs.length, report("Healthy runs with a finding", flagged, runs)).toBeLessThanOrEqual(0.05);
});

test("at least 95% of planted troubles are found, in their environment and at their steps", { timeout }, () => {
  const runs = TROUBLES.flatMap((trouble, at) => runsOf(long || 2, firstSeed + 10_000 * (at + 1), trouble));
  const fits = ({ code, env, steps }, { trouble, planted }) =>
    code === trouble &&
    (env ?? planted.env) === planted.env &&
    (!steps || (steps.from <= planted.to && steps.to >= planted.from));
  const missed = runs.filter((run) => !run.findings.some((finding) => fits(finding, run)));
  expect(missed.length / runs.length, report("Planted troubles missed", missed, runs)).toBeLessThanOrEqual(0.05);
});
