import type { Episode } from "@episodekit/schema";

/**
 * What `exportRedaction` of `@episodekit/redact` gives. It names a module, since a function cannot be sent to a
 * thread.
 */
export interface ExportRedaction {
  readonly module: string;
  readonly options: unknown;
}

/** What that module's default export makes of the options. */
interface ExportRedactor {
  /** For the name, model and path of a run. */
  text(text: string): string;
  rows(
    episode: Episode,
    rowsOf: (episode: Episode) => readonly unknown[],
  ): { readonly rows: readonly unknown[]; readonly counts?: Readonly<Record<string, number>> };
}

export async function loadRedactor(redaction: ExportRedaction | undefined): Promise<ExportRedactor> {
  if (!redaction) return { text: (text) => text, rows: (episode, rowsOf) => ({ rows: rowsOf(episode) }) };
  return (await import(redaction.module)).default(redaction.options);
}
