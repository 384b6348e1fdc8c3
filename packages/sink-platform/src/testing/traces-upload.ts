import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { parseExact } from "@episodekit/schema/exact";
import * as z from "zod";
import { timestamp } from "./clock.ts";
import { decodeUtf8, MIB, parseStrictly, Reply, type Request } from "./http.ts";
import { type Part, parseMultipart } from "./multipart.ts";
import type { Store, StoredUpload } from "./store.ts";
import { episodeLine, indexEpisode, indexTrace, traceLine } from "./traces-index.ts";

const DAY_SECONDS = 86_400;

/** An error as Traces words it. */
export const coded = (status: number, code: string, message: string) => new Reply(status, { error: { code, message } });

export const teamOf = ({ headers }: Request) => headers["x-prime-team-id"]?.toString();

const metadataShape = z.strictObject({ schema_version: z.int(), context: z.record(z.string(), z.string()).optional() });

/** `POST /traces`: stores a request whole or not at all, and the same bytes only once. */
export function upload(store: Store, request: Request): Reply {
  if (request.body.length > 32 * MIB) return new Reply(413, "Request Entity Too Large");
  const id = /^sha256:([0-9a-f]{64})$/.exec(String(request.headers["idempotency-key"]))?.[1];
  if (!id) throw coded(400, "invalid_idempotency_key", "Expected sha256: and 64 lower-case hex digits");
  const format = request.headers["x-prime-line-format"] ?? "trace";
  if (format !== "episode" && format !== "trace") throw coded(400, "line_format_mismatch", "Unknown line format");

  const parts = parseMultipart(request.headers["content-type"], request.body);
  const context = readMetadata(parts.filter(({ name }) => name === "metadata"));
  const bytes = readTraces(parts.find(({ name }) => name === "traces"));
  if (createHash("sha256").update(bytes).digest("hex") !== id) {
    throw coded(400, "digest_mismatch", "The key is not the digest of the uncompressed bytes");
  }

  const teamId = teamOf(request);
  const earlier = store.uploads.find((it) => it.id === id && it.teamId === teamId);
  if (earlier && earlier.format !== format) throw coded(409, "line_format_conflict", "Sent before in another format");
  if (!earlier) {
    const ingestedAt = timestamp(store.clock);
    const fresh: StoredUpload = { id, format, teamId, context, ingestedAt, episodes: [], traces: [] };
    ingest(store, fresh, bytes);
    store.uploads.push(fresh);
  }
  return new Reply(201, { upload_id: id, status: "committed" });
}

function readMetadata([part, ...repeats]: readonly Part[]) {
  const metadata = orRefuse("invalid_metadata", "metadata", () => {
    const isJson = part?.headers.get("content-type") === "application/json";
    if (!isJson || part.filename || repeats.length > 0) throw new Error("expected one JSON part with no filename");
    return metadataShape.parse(parseStrictly(decodeUtf8(part.body)));
  });
  if (metadata.schema_version !== 1) throw coded(400, "unsupported_schema_version", "Only version 1 exists");
  return metadata.context ?? {};
}

function readTraces(part: Part | undefined): Buffer {
  const bytes = orRefuse("malformed_encoding", "traces", () => {
    const isJsonl = part?.headers.get("content-type") === "application/x-ndjson";
    if (!isJsonl || !part.filename) throw new Error("expected a file of type application/x-ndjson");
    return part.headers.get("content-encoding") === "gzip" ? gunzipSync(part.body, { chunkSize: MIB }) : part.body;
  });
  if (bytes.length > 256 * MIB) throw coded(400, "upload_too_large", "At most 256 MiB");
  return bytes;
}

function ingest(store: Store, upload: StoredUpload, bytes: Buffer) {
  const now = store.clock.now() / 1000;
  const seen = { trace: new Set<string>(), episode: new Set<string>() };

  for (const [index, line] of orRefuse("malformed_encoding", "traces", () => decodeUtf8(bytes))
    .split("\n")
    .entries()) {
    if (line.trim() === "") continue;
    const place = `line ${index + 1}`;
    const refuse = (code: string, message: string) => coded(400, code, `${place}: ${message}`);
    const claim = (kind: keyof typeof seen, id: string) => {
      if (seen[kind].has(id)) throw refuse(`duplicate_${kind}_id`, id);
      seen[kind].add(id);
    };

    if (Buffer.byteLength(line) > 64 * MIB) throw refuse("trace_too_large", "at most 64 MiB");
    const record = orRefuse("invalid_trace", place, () => z.looseObject({}).parse(parseStrictly(line)));
    if ("traces" in record !== (upload.format === "episode"))
      throw refuse("line_format_mismatch", `no ${upload.format}`);
    const { episode, traces } = orRefuse("invalid_trace", place, () => {
      const episode = upload.format === "episode" ? episodeLine.parse(record) : undefined;
      return { episode, traces: episode?.traces ?? [traceLine.parse(record)] };
    });

    if (episode) {
      claim("episode", episode.id);
      upload.episodes.push({ ...indexEpisode(upload, episode), line: store.keepBodies ? line : undefined });
    }
    const exact = store.keepBodies ? Object(parseExact(line)) : undefined;
    const documents: unknown[] | undefined = exact && (episode ? exact.traces : [exact]);
    for (const [position, trace] of traces.entries()) {
      claim("trace", trace.id);
      if (trace.timing.start < now - 365 * DAY_SECONDS || trace.timing.start > now + 300) {
        throw refuse("created_at_out_of_window", `timing.start is ${trace.timing.start}`);
      }
      const document = documents?.[position];
      upload.traces.push({ summary: indexTrace(upload, trace, episode, document), document });
    }
  }
  if (seen.trace.size + seen.episode.size > 1_000_000) throw coded(400, "too_many_traces_in_upload", "Too many rows");
}

function orRefuse<T>(code: string, place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw coded(
      400,
      code,
      `${place}: ${error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message}`,
    );
  }
}
