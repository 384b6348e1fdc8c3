import { entry } from "../stats/maps.ts";
import { SLACK_STEPS } from "./incidents.ts";
import type { DiagnosisReport, Finding, FindingCode, Steps } from "./report.ts";
import { overlap } from "./steps.ts";

/** What is remembered of an incident, as plain data. */
export interface KnownIncident {
  /** The code and onset of its cause when it was first seen, such as `entropy@40`. It never changes. */
  readonly id: string;
  readonly run: string | null;
  /** The steps that each of its codes has covered. */
  readonly codes: Partial<Record<FindingCode, Steps | null>>;
}

export interface Incident {
  readonly id: string;
  /** Its likeliest cause comes first. */
  readonly findings: readonly [Finding, ...Finding[]];
}

/** A report's findings, by incident. */
export function byIncident<Item extends Finding>(findings: readonly Item[]): (readonly [Item, ...Item[]])[] {
  const incidents = new Map<number, Item[]>();
  for (const finding of findings) entry(incidents, finding.incident, () => []).push(finding);
  return [...incidents.values()] as [Item, ...Item[]][];
}

const spanOf = ({ steps, onset }: Finding) => steps && { from: onset ?? steps.from, to: steps.to };

/**
 * Tells each incident of a growing run once. From one report to the next an incident can gain symptoms, change its
 * likeliest cause, move its onset or vanish for a while. So it is known again by any finding that it has had.
 *
 * @example
 * ```ts
 * const log = new IncidentLog();
 * for (const { findings } of log.update(diagnosis.report())) console.log(findings[0].message);
 * ```
 */
export class IncidentLog {
  readonly #known: KnownIncident[];

  /** `known` is what `toJSON` gave before a restart. */
  constructor(known: readonly KnownIncident[] = []) {
    this.#known = known.map((incident) => ({ ...incident, codes: { ...incident.codes } }));
  }

  /** The report's incidents that no earlier report had. */
  update(report: Pick<DiagnosisReport, "findings">): Incident[] {
    return byIncident(report.findings).flatMap((findings) => {
      const [{ code, onset, run }] = findings;
      const known = this.#known.find(
        (incident) => incident.run === run && findings.some((one) => isPartOf(one, incident)),
      );
      const incident = known ?? { id: onset === null ? code : `${code}@${onset}`, run, codes: {} };
      for (const finding of findings) {
        const [span, before] = [spanOf(finding), incident.codes[finding.code]];
        incident.codes[finding.code] =
          span && before ? { from: Math.min(span.from, before.from), to: Math.max(span.to, before.to) } : span;
      }
      if (known) return [];
      this.#known.push(incident);
      return { id: incident.id, findings };
    });
  }

  toJSON(): readonly KnownIncident[] {
    return this.#known;
  }
}

function isPartOf(finding: Finding, { codes }: KnownIncident): boolean {
  const [span, own] = [spanOf(finding), codes[finding.code]];
  if (own !== undefined && overlap(span, own, SLACK_STEPS)) return true;
  return Object.values(codes).some((other) => span && other && Math.abs(span.from - other.from) <= SLACK_STEPS);
}
