// The server and a report's page both keep every episode of a finding, and send only the best with the finding.
import type { Selection } from "@episodekit/aggregates/tables";
import { HTTPException } from "hono/http-exception";
import type { Findings, LinkedFinding } from "../api.ts";

const EXAMPLES = 5;

/** The episodes that show a finding best. */
export const examplesOf = ({ episodes }: LinkedFinding) => episodes.slice(0, EXAMPLES);

export const withExamples = (report: Findings): Findings => ({
  ...report,
  findings: report.findings.map((finding) => ({ ...finding, episodes: examplesOf(finding) })),
});

/** Those of a selection's episodes that show the finding with this key. */
export function showing(selection: Selection, { findings }: Findings, key: string): Selection {
  const finding = findings.find((one) => one.key === key);
  if (!finding)
    throw new HTTPException(404, { message: "The run has no such finding now. Its overview has the present ones." });
  const ids = new Set(finding.episodes);
  return selection.filter((row) => ids.has(selection.tables.columns.episodes.id.at(row)));
}
