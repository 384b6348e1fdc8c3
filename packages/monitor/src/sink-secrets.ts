import { findSecrets } from "@episodekit/redact";
import type { LoadedSink } from "./load/index.ts";

/** The options that are named like credentials, and what each sink names itself. */
export function secretsOfSinks(sinks: readonly LoadedSink[]): string[] {
  return [
    ...findSecrets(sinks.map((sink) => sink.options)),
    ...sinks.flatMap(({ sink, options }) => sink.secrets?.(options) ?? []),
  ];
}
