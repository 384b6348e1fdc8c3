import type { ProblemItem } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import { formatProblem, type InputFlags, openInput } from "../../input.ts";
import { header, paint, table } from "../../layout.ts";
import { print, printJson, warn } from "../../output.ts";

interface Flags extends InputFlags {
  readonly json?: boolean;
}

interface Findings {
  episodes: number;
  rejected: number;
  /** How many episodes each has, in order of first appearance. */
  readonly generations: Record<string, number>;
}

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const problems: Omit<ProblemItem, "type" | "bytes">[] = [];
  const onProblem = (problem: ProblemItem) => {
    const { file, line, path, message } = problem;
    warn(formatProblem(problem));
    if (flags.json) problems.push({ file, line, path, message });
  };
  const input = await openInput(paths, flags, { exact: false, noteUnread: true, onProblem });

  const total: Findings = { episodes: 0, rejected: 0, generations: {} };
  const runs: (Findings & { path: string })[] = [];
  for (const saved of input.runs) {
    const findings = { path: saved.label, episodes: 0, rejected: 0, generations: {} };
    for await (const { generation } of input.read(saved)) {
      count(findings, generation);
      count(total, generation);
    }
    findings.rejected = input.rejected - total.rejected;
    total.rejected = input.rejected;
    runs.push(findings);
  }

  await (flags.json ? printJson(JSON.stringify({ ...total, runs, problems })) : print(describe(runs, total)));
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
