import type { MigrationChange } from "@episodekit/schema";
import { counted } from "../../accounts.ts";
import type { MigrateFlags } from "./command.ts";

const HEADINGS: Record<MigrationChange["action"], string> = {
  moved: "Moved to info.legacy.refused, because verifiers 0.4.0 would refuse them:",
  filled: "Filled with empty text, because verifiers 0.4.0 requires them:",
};

/** Field names come from the records, so there is no end to them. */
const MAX_FIELDS = 40;

function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** What a migration did, counted by generation and by field. */
export class Report {
  readonly #generations = new Map<string, number>();
  readonly #fields = { moved: new Map<string, number>(), filled: new Map<string, number>() };

  add(generation: string, changes: readonly MigrationChange[]): void {
    increment(this.#generations, generation);
    for (const { action, path, reason } of changes) {
      const counts = this.#fields[action];
      const field = `${path.replace(/\[\d+\]/g, "[]")}${action === "moved" ? `: ${reason}` : ""}`;
      increment(counts, counts.has(field) || counts.size < MAX_FIELDS ? field : "other fields");
    }
  }

  describe({ out, rejects }: MigrateFlags, rejected: number): string {
    const generations = [...this.#generations];
    const episodes = generations.reduce((sum, [, count]) => sum + count, 0);
    const names = generations.map(([name, n]) => (n < episodes ? `${name} (${n.toLocaleString("en")})` : name));
    const source = episodes > 0 ? `, from ${names.join(", ")}` : "";
    const lines = [`Wrote ${counted(episodes, "episode")}${out === "-" ? "" : ` to ${out}`}${source}.`];

    for (const action of ["moved", "filled"] as const) {
      const counts = [...this.#fields[action]];
      if (counts.length > 0) lines.push(HEADINGS[action]);
      for (const [field, count] of counts) lines.push(`${count.toLocaleString("en").padStart(8)}  ${field}`);
    }
    if (rejected > 0) {
      const where = rejects === undefined ? "Add --rejects FILE to keep such lines." : `See ${rejects}.`;
      lines.push(`Left out ${counted(rejected, "record")} that could not be read. ${where}`);
    }
    return lines.join("\n");
  }
}
