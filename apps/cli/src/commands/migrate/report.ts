import type { Episode, MigrationChange } from "@episodekit/schema";
import { counted } from "../../output.ts";
import type { MigrateFlags } from "./command.ts";

const HEADINGS: Record<MigrationChange["action"], (target: string) => string> = {
  moved: (target) => `Moved to info.legacy.refused, because verifiers ${target} would refuse them:`,
  filled: (target) => `Filled in, because verifiers ${target} requires them:`,
};

/** Field names come from the records, so there is no end to them. */
const MAX_FIELDS = 40;

/** Whether a task's `network` keeps it from any host. */
function isConfined(network: unknown): boolean {
  const { allow = ["*"], block = [] } = Object(network);
  return `${allow}` !== "*" || `${block}` !== "";
}

function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** What a migration did, counted by generation and by field. */
export class Report {
  readonly #generations = new Map<string, number>();
  readonly #fields = { moved: new Map<string, number>(), filled: new Map<string, number>() };
  #dropped = 0;
  #confined = 0;

  add(generation: string, { task, traces }: Episode, changes: readonly MigrationChange[]): void {
    this.#dropped += traces.filter((trace) => trace.dropped != null).length;
    if (isConfined(task.data.network)) this.#confined++;
    increment(this.#generations, generation);
    for (const { action, path, reason } of changes) {
      const counts = this.#fields[action];
      const field = `${path.replace(/\[\d+\]/g, "[]")}${action === "moved" ? `: ${reason}` : ""}`;
      increment(counts, counts.has(field) || counts.size < MAX_FIELDS ? field : "other fields");
    }
  }

  describe({ out, rejects, target }: MigrateFlags, rejected: number): string {
    const generations = [...this.#generations];
    const episodes = generations.reduce((sum, [, count]) => sum + count, 0);
    const names = generations.map(([name, n]) => (n < episodes ? `${name} (${n.toLocaleString("en")})` : name));
    const source = episodes > 0 ? `, from ${names.join(", ")}` : "";
    const lines = [`Wrote ${counted(episodes, "episode")}${out === "-" ? "" : ` to ${out}`}${source}.`];

    for (const action of ["moved", "filled"] as const) {
      const counts = [...this.#fields[action]];
      if (counts.length > 0) lines.push(HEADINGS[action](target));
      for (const [field, count] of counts) lines.push(`${count.toLocaleString("en").padStart(8)}  ${field}`);
    }
    if (this.#dropped > 0 && target === "0.4.0") {
      const traces = counted(this.#dropped, "dropped trace");
      lines.push(`verifiers 0.4.0 will count ${traces} in its means. For 0.4.1, add --target 0.4.1.dev86.`);
    }
    if (this.#confined > 0 && target === "0.4.0") {
      const episodes = counted(this.#confined, "episode");
      lines.push(
        `verifiers 0.4.0 ignores the network limits of ${episodes}: a task that it runs again is not confined.`,
      );
    }
    if (rejected > 0) {
      const where = rejects === undefined ? "Add --rejects FILE to keep such lines." : `See ${rejects}.`;
      lines.push(`Left out ${counted(rejected, "record")} that could not be read. ${where}`);
    }
    return lines.join("\n");
  }
}
