import type { CheckReport, Finding } from "@episodekit/aggregates";
import { diagnosisWording, format } from "@episodekit/aggregates/internal";
import type { DiagnoseAnswer } from "@episodekit/dataset";
import type { SavedRun } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import { describeRun, fit, paint, screenWidth, section, table } from "../../layout.ts";

const { count, plural } = format;

const MAX_RUNS = 5;
const STATUS_COLOURS = { found: "yellow", clear: "green", skipped: "dim" } as const;

export function describeDiagnosis(diagnosis: DiagnoseAnswer, runs: readonly SavedRun[]): string[] {
  const { episodes, rejected, filtered_out, warnings, findings, checks } = diagnosis;
  const size = [
    plural(episodes, "episode"),
    filtered_out > 0 && `${count(filtered_out)} filtered out`,
    rejected > 0 && `${plural(rejected, "record")} could not be read`,
  ];
  return [
    ...(runs.length > MAX_RUNS ? [plural(runs.length, "run")] : runs.map(describeRun)),
    size.filter(Boolean).join(", "),
    ...warnings.map((warning) => paint("yellow", printable(warning))),
    "",
    paint("bold", diagnosisWording.summary(diagnosis)),
    ...findings.flatMap((finding) => describeFinding(finding, runs.length > 1)),
    ...section("Checks", table(checks.flatMap(checkRows), "lll")),
  ];
}

function describeFinding(finding: Finding, withRun: boolean): string[] {
  const figures = finding.figures.map((figure) => {
    const [value, denominator] = diagnosisWording.figure(figure);
    return [value, paint("dim", denominator), printable(figure.label)];
  });
  return section(`${finding.code}  ${printable(diagnosisWording.where(finding, withRun))}`, [
    ...wrap(printable(finding.message)),
    ...table(figures, "rll").map((row) => `  ${row}`),
    `${paint("dim", "Episodes")}  ${printable(finding.episodes.join(" "))}`,
  ]);
}

const wrap = (text: string) =>
  text.match(new RegExp(`\\S.{0,${Math.max(20, Math.min(screenWidth(), 120) - 4)}}(?=\\s|$)|\\S+`, "g")) ?? [];

/** A row for what was looked at, and one for each reason why something was not. */
function checkRows({ code, status, detail, scopes }: CheckReport): string[][] {
  const row = (name: string, word: CheckReport["status"], text: string) => [
    name,
    paint(STATUS_COLOURS[word], word),
    paint("dim", fit(text, Math.max(40, screenWidth() - 32))),
  ];
  const skipped = scopes.filter((scope) => scope.status === "skipped");
  const looked = scopes.filter((scope) => scope.status !== "skipped");
  if (looked.length === 0 || skipped.length === 0) return [row(code, status, detail)];
  const details = (some: typeof scopes) => diagnosisWording.details(some, scopes);
  return [row(code, status, details(looked)), row("", "skipped", details(skipped))];
}
