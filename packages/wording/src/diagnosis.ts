import {
  byIncident,
  type DiagnosisReport,
  describeScopes,
  describeSteps,
  type Finding,
  type FindingCode,
  type FindingFigure,
} from "@episodekit/aggregates";
import { format } from "@episodekit/utils";

type Scope = Pick<Finding, "run" | "env" | "kind">;

const TITLES: Record<FindingCode, string> = {
  "dead-groups": "Groups with no spread in reward",
  "reward-split": "Reward components move apart",
  "length-growth": "Replies grow longer",
  repetition: "Degenerate repetition",
  "error-spike": "Episodes fail",
  truncation: "Episodes are cut short",
  "tool-errors": "Tools fail",
  staleness: "Stale episodes",
  "logprob-mismatch": "Sampler and trainer disagree",
  "reward-drop": "Reward falls",
  "no-learning": "Reward does not rise",
  entropy: "Entropy collapses or explodes",
  optimizer: "Trouble in the optimizer",
  "advantage-mismatch": "Advantages do not follow rewards",
  "stuck-tasks": "Some tasks never succeed",
  "length-collapse": "Replies shrink",
  "empty-episodes": "Episodes are empty",
  "garbled-text": "Replies are garbled",
};

function describeScope({ run, env, kind }: Scope, withRun = false): string {
  return [withRun && run, env ?? "all environments", kind].filter(Boolean).join(", ");
}

/** A diagnosis as the command and the web page word it. */
export const diagnosisWording = {
  byIncident,
  title: (code: FindingCode) => TITLES[code],
  /** `math, train, steps 3 to 9` */
  where: (finding: Finding, withRun = false) =>
    `${describeScope(finding, withRun)}${finding.steps ? `, ${describeSteps(finding.steps)}` : ""}`,
  /** `math, train, from step 3` */
  since: (finding: Finding, withRun = false) =>
    `${describeScope(finding, withRun)}${finding.onset === null ? "" : `, from step ${finding.onset}`}`,
  /** The value and its denominator: `43%` and `165 of 384 episodes`, or `0.220` and `mean of 640 episodes`. */
  figure: ({ value, count, of, unit }: FindingFigure): [value: string, denominator: string] =>
    count === null
      ? [format.number(value), `mean of ${format.plural(of, unit)}`]
      : [format.share(value), `${format.count(count)} of ${format.plural(of, unit)}`],
  details: describeScopes,
  summary({ findings, checks }: DiagnosisReport): string {
    const made = checks.filter(({ status }) => status !== "skipped").length;
    if (made === 0) return "The data allowed none of the checks.";
    const basis =
      made === checks.length ? `all ${made} checks` : `the ${made} of ${checks.length} checks that the data allowed`;
    if (findings.length === 0) return `No sign of trouble in ${basis}.`;
    return `${format.plural(findings.at(-1)?.incident ?? 0, "incident")} from ${basis}. A finding is a sign, not proof: read its episodes.`;
  },
};
