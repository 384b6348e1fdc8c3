import type { CheckReport, Finding } from "@episodekit/aggregates";
import type { DiagnoseAnswer } from "@episodekit/dataset";
import type { SavedRun } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import { format } from "@episodekit/utils";
import { diagnosisWording } from "@episodekit/wording";
import { describeRun, fit, paint, screenWidth, section, table } from "../../layout.ts";

const { count, plural } = format;

const MAX_RUNS = 5;
/** With these bounds the text fits on a screen. */
const MAX_IN_FULL = 2;
const MAX_INCIDENTS = 8;
const MAX_SYMPTOMS = 8;
const STATUS_COLOURS = { found: "yellow", clear: "green", skipped: "dim" } as const;

export function describeDiagnosis(diagnosis: DiagnoseAnswer, runs: readonly SavedRun[], details = false): string[] {
  const { episodes, rejected, filtered_out, warnings } = diagnosis;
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
    ...(details ? describeAll(diagnosis, runs.length > 1) : describeBriefly(diagnosis, runs.length > 1)),
  ];
}

function describeAll({ findings, checks }: DiagnoseAnswer, withRun: boolean): string[] {
  const inFull = (finding: Finding) => {
    const figures = finding.figures.map((figure) => {
      const [value, denominator] = diagnosisWording.figure(figure);
      return [value, paint("dim", denominator), printable(figure.label)];
    });
    return describeFinding(
      finding,
      withRun,
      table(figures, "rll").map((row) => `  ${row}`),
    );
  };
  return [...findings.flatMap(inFull), ...section("Checks", table(checks.flatMap(checkRows), "lll"))];
}

function describeBriefly({ findings, checks }: DiagnoseAnswer, withRun: boolean): string[] {
  const incidents = diagnosisWording.byIncident(findings);
  const others = incidents.slice(MAX_IN_FULL).map(([cause]) => cause);
  const skipped = checks.filter(({ status }) => status === "skipped").map(({ code }) => code);
  const footer = `${skipped.length > 0 ? `Not checked: ${skipped.join(", ")}. ` : ""}--details gives every figure and check.`;
  return [
    ...incidents
      .slice(0, MAX_IN_FULL)
      .flatMap(([cause, ...symptoms]) => [
        ...describeFinding(cause, withRun),
        ...(symptoms.length > 0 ? [`  ${paint("dim", "With it")}`] : []),
        ...oneLineEach(symptoms, MAX_SYMPTOMS, cause).map((line) => `    ${line}`),
      ]),
    ...section("Other incidents", oneLineEach(others, MAX_INCIDENTS - MAX_IN_FULL, undefined, withRun)),
    "",
    ...wrap(footer).map((line) => paint("dim", line)),
  ];
}

function describeFinding(finding: Finding, withRun: boolean, figures: readonly string[] = []): string[] {
  const { incident, code, message, advice, episodes, episode_count } = finding;
  const more =
    episode_count > episodes.length ? paint("dim", ` and ${count(episode_count - episodes.length)} more`) : "";
  return section(`${incident}. ${code}  ${printable(diagnosisWording.since(finding, withRun))}`, [
    ...wrap(printable(message)),
    ...figures,
    ...wrap(printable(advice ?? "")),
    ...(episodes.length > 0 ? [`${paint("dim", "Episodes")}  ${printable(episodes.join(" "))}${more}`] : []),
  ]);
}

/** Beside a `cause`, findings with one code share a line, and a line names its place only if that is another. */
function oneLineEach(findings: readonly Finding[], most: number, cause?: Finding, withRun = false): string[] {
  const distinct = findings.filter(({ code }, at) => !cause || findings.findIndex((one) => one.code === code) === at);
  const rows = distinct.slice(0, most).map((finding) => {
    const { code, onset, run, env, kind, message } = finding;
    const alike = cause ? findings.filter((one) => one.code === code).length - 1 : 0;
    const place = [withRun && run, env !== cause?.env && env, cause && kind !== cause.kind && kind]
      .filter(Boolean)
      .join(", ");
    const name = alike > 0 ? `${code} (+${alike})` : code;
    return [
      paint("dim", onset === null ? "" : `step ${onset}`),
      name,
      shorten(`${place && `${place}: `}${message}`, width() - 34),
    ];
  });
  return [
    ...table(rows, "lll"),
    ...(distinct.length > most ? [paint("dim", `and ${count(distinct.length - most)} more`)] : []),
  ];
}

/** A sentence that is too long loses its last clauses, since it starts with what matters most. */
function shorten(sentence: string, most: number): string {
  const end = sentence.length > most ? sentence.lastIndexOf(", ", most - 1) : -1;
  return fit(end > most / 3 ? `${sentence.slice(0, end)}.` : sentence, most);
}

const width = () => Math.max(60, Math.min(screenWidth(), 140));

const wrap = (text: string) => text.match(new RegExp(`\\S.{0,${Math.min(width(), 120) - 4}}(?=\\s|$)|\\S+`, "g")) ?? [];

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
