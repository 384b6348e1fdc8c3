import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type DiagnosisReport, type Incident, IncidentLog, type KnownIncident } from "@episodekit/aggregates";

const FILE = "episodekit-alerts.json";

/**
 * What has been told of one run, kept beside its spool so that a restart does not repeat it. An alert is stored only
 * once its targets have it. If the file cannot be read or written, the worst that follows is a repeat.
 */
export class Told {
  /** The spool's folder, which changes when the run is renamed. */
  dir: string;

  readonly #incidents: IncidentLog;
  readonly #raised: Set<string>;
  readonly #stored: Set<string>;

  constructor(dir: string) {
    const { keys, incidents } = read(join(dir, FILE));
    this.dir = dir;
    this.#incidents = new IncidentLog(incidents);
    this.#raised = new Set(keys);
    this.#stored = new Set(keys);
  }

  newIncidents(report: Pick<DiagnosisReport, "findings">): Incident[] {
    const incidents = this.#incidents.update(report);
    // A known incident has grown, and is known again after a restart by all that it has had.
    if (report.findings.length > 0) this.#write();
    return incidents;
  }

  /** Calls `raise` unless it has been called with this key, or in an earlier watcher has resolved to true. */
  async once(key: string, raise: () => Promise<boolean>): Promise<void> {
    if (this.#raised.has(key)) return;
    this.#raised.add(key);
    if (!(await raise())) return;
    this.#stored.add(key);
    this.#write();
  }

  #write(): void {
    const path = join(this.dir, FILE);
    const incidents = this.#incidents.toJSON().filter(({ id }) => this.#stored.has(id));
    try {
      writeFileSync(`${path}.tmp`, `${JSON.stringify({ version: 1, keys: [...this.#stored], incidents })}\n`, {
        mode: 0o600,
      });
      renameSync(`${path}.tmp`, path);
    } catch {
      // The monitor reports a disk that cannot be written.
    }
  }
}

function read(path: string): { keys: readonly string[]; incidents: readonly KnownIncident[] } {
  try {
    const { keys, incidents } = JSON.parse(readFileSync(path, "utf8"));
    return { keys: [...keys], incidents: [...incidents] };
  } catch {
    return { keys: [], incidents: [] };
  }
}
