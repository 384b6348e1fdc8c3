import type { ProblemItem } from "@episodekit/reader";
import { unknownFields } from "@episodekit/schema/internal";
import { printable } from "@episodekit/sink";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { header, paint, table } from "../../layout.ts";
import { formatProblem, print, printJson, warn } from "../../output.ts";

interface Flags extends InputFlags {
  readonly json?: boolean;
}

interface Findings {
  episodes: number;
  rejected: number;
  /** How many episodes each has, in order of first appearance. */
  readonly generations: Record<string, number>;
}

/** Field names come from the records, so there is no end to them. */
const MAX_FIELDS = 200;

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const problems: Omit<ProblemItem, "type" | "bytes">[] = [];
  const onProblem = (problem: ProblemItem) => {
    const { file, line, path, message } = problem;
    warn(formatProblem(problem));
    if (flags.json) problems.push({ file, line, path, message });
  };
  const input = await openInput(paths, flags, {
    exact: false,
    noteUnread: true,
    onProblem,
    includeDuplicates: true,
    includeSuperseded: true,
  });

  const total: Findings = { episodes: 0, rejected: 0, generations: {} };
  const runs: (Findings & { path: string })[] = [];
  const unknown = new Map<string, number>();
  for (const saved of input.runs) {
    const findings = { path: saved.label, episodes: 0, rejected: 0, generations: {} };
    for await (const { episode, generation } of input.read(saved)) {
      count(findings, generation);
      count(total, generation);
      for (const path of unknownFields(episode)) {
        const field = unknown.has(path) || unknown.size < MAX_FIELDS ? path : "(others)";
        unknown.set(field, (unknown.get(field) ?? 0) + 1);
      }
    }
    findings.rejected = input.rejected - total.rejected;
    total.rejected = input.rejected;
    runs.push(findings);
  }

  const fields = [...unknown].sort(([, a], [, b]) => b - a);
  const unknown_fields = fields.length > 0 ? Object.fromEntries(fields) : undefined;
  if (flags.json) await printJson(JSON.stringify({ ...total, runs, problems, unknown_fields }));
  else await print([describe(runs, total), ...describeUnknown(fields)].join("\n"));
}

function describeUnknown(fields: readonly [string, number][]): string[] {
  if (fields.length === 0) return [];
  const rows = fields.map(([path, count]) => [printable(path), count.toLocaleString("en")]);
  const note = "These fields are kept and delivered, but no figure takes them into account.";
  return ["", ...table([header("unknown field", "count"), ...rows], "lr"), note];
}

function count(findings: Findings, generation: string): void {
  findings.episodes++;
  findings.generations[generation] = (findings.generations[generation] ?? 0) + 1;
}

function describe(runs: readonly (Findings & { path: string })[], total: Findings): string {
  const row = (label: string, { episodes, rejected, generations }: Findings) => {
    const counts = Object.entries(generations);
    return [
      label,
      episodes.toLocaleString("en"),
      paint(rejected > 0 ? "red" : "green", rejected.toLocaleString("en")),
      counts.map(([name, n]) => (counts.length > 1 ? `${name} (${n.toLocaleString("en")})` : name)).join(", "),
    ];
  };
  const rows = runs.map((findings) => row(printable(findings.path), findings));
  if (runs.length > 1) rows.push(row(paint("bold", "total"), total));
  return table([header("run", "episodes", "problems", "generations"), ...rows], "lrrl").join("\n");
}
