// Where everything is kept in a NATS account. These names are part of the stored format.
import { createHash } from "node:crypto";

/** Ids are any text, and a subject is not. */
const digest = (id: string) => createHash("sha256").update(JSON.stringify(id)).digest("hex").slice(0, 32);

/** The key-value bucket, and the stream and subjects that NATS keeps it in. */
export const RECORDS = { bucket: "episodekit", stream: "KV_episodekit", prefix: "$KV.episodekit." } as const;

/** The stream with one message for each run. */
export const RUNS = { stream: "episodekit-runs", subjects: "episodekit.runs.*" } as const;

/** A sink's id may hold a dot but no `=`, and for keys and consumers it is the other way round. */
export const sinkToken = (sink: string) => sink.replaceAll(".", "=");

/** The key of the record that holds the id under which a sink with a token keeps its progress. */
export const aliasKey = (sink: string) => `alias.${sinkToken(sink)}`;

export function namesOf(run: string) {
  const key = digest(run);
  const subject = `episodekit.run.${key}`;
  return {
    announcement: `episodekit.runs.${key}`,
    log: {
      stream: `episodekit-log-${key}`,
      subjects: `${subject}.log.>`,
      episode: (id: string) => `${subject}.log.episode.${digest(id)}`,
      other: `${subject}.log.other`,
    },
    bodies: { stream: `episodekit-bodies-${key}`, subject: `${subject}.bodies` },
    objects: `episodekit-${key}`,
    record: (sink: string) => `${key}.${sinkToken(sink)}`,
  };
}

export type Names = ReturnType<typeof namesOf>;
