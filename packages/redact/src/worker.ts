import type { Episode } from "@episodekit/schema";
import type { ExportRedactionOptions } from "./export-redaction.ts";
import { createRedactor } from "./redactor.ts";
import type { RedactionKind } from "./spans.ts";

/** What each thread of an export loads. Counts are for one episode, since a thread's work may be done again. */
export default function exportRedactor({ checkOnly, ...options }: ExportRedactionOptions) {
  const redactor = createRedactor(options);
  return {
    text: checkOnly ? String : redactor.text,
    rows(episode: Episode, rowsOf: (episode: Episode) => readonly unknown[]) {
      if (checkOnly) {
        const rows = rowsOf(episode);
        return redactor.exposes(episode, rows) ? { rows, counts: { exposed: 1 } } : { rows };
      }
      const before = redactor.report().replacements;
      const rows = rowsOf(redactor.episode(episode));
      const added = Object.entries(redactor.report().replacements)
        .map(([kind, count]) => [kind, count - before[kind as RedactionKind]] as const)
        .filter(([, count]) => count > 0);
      return added.length > 0 ? { rows, counts: { episodes: 1, ...Object.fromEntries(added) } } : { rows };
    },
  };
}
