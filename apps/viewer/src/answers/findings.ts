import { hash } from "node:crypto";
import type { DiagnosisReport } from "@episodekit/aggregates";
import type { Findings } from "../api.ts";

/** Gives each finding a key. Its steps and its incident's number change as a run grows, so they are no part of it. */
export function withKeys(report: DiagnosisReport): Findings {
  const subjects = report.findings.map(({ code, kind, env, subject }) => JSON.stringify([code, kind, env, subject]));
  const findings = report.findings.map((finding, at) => {
    const earlier = report.findings.filter(
      ({ onset }, other) => subjects[other] === subjects[at] && ((onset ?? 0) - (finding.onset ?? 0) || other - at) < 0,
    );
    return { ...finding, key: `${finding.code}:${hash("sha256", `${subjects[at]}${earlier.length}`).slice(0, 6)}` };
  });
  return { ...report, findings };
}
