import { availableParallelism } from "node:os";
import { asKind, HttpError } from "@episodekit/http";
import type { EpisodeBatch } from "@episodekit/sink";
import pLimit from "p-limit";
import * as z from "zod";
import { Api } from "../api.ts";
import { codeOf } from "../http.ts";
import { jsonBytes } from "../json-text.ts";
import type { Outcome, Upload } from "../upload.ts";
import type { Rejection } from "./prepare.ts";
import { idOf, splitLines, type TracesFile, tracesFile } from "./traces-file.ts";

/** Complaints about the request itself, which leaving an episode out would not cure. */
const NO_EPISODES_FAULT = [
  "digest_mismatch",
  "invalid_idempotency_key",
  "malformed_encoding",
  "invalid_metadata",
  "unsupported_schema_version",
];

const PART_BYTES = 2 * 2 ** 20;
/** The caller keeps a core, and half of Node's thread pool for its own file I/O. */
const GZIP_THREADS = availableParallelism() > 2 ? 2 : 1;

const receipt = z.object({ upload_id: z.string() });

interface Part {
  readonly jsonl: Uint8Array;
  readonly file: Promise<TracesFile>;
}

/**
 * Prime Traces. An upload is named by its digest, so sending it again stores nothing. A large batch goes in parts, so
 * that the next is compressed while one is on its way. It is always cut in the same places.
 */
export function tracesRoute(upload: Upload) {
  const { run, settings } = upload;
  const traces = new Api(upload.send, settings.tracesUrl, settings.apiKey);
  const ofRun = { source: "episodekit", run_type: run.kind, framework: "verifiers", model: run.model };
  const compressing = pLimit(GZIP_THREADS);

  async function post({ digest, gzipped }: NonNullable<TracesFile["content"]>, metadata: Buffer, signal: AbortSignal) {
    const headers = {
      // No bytes can be expected to hold their own digest, so it is a safe boundary.
      "content-type": `multipart/form-data; boundary=${digest}`,
      "idempotency-key": `sha256:${digest}`,
      "x-prime-line-format": "episode",
      ...(settings.team && { "x-prime-team-id": settings.team }),
    };
    const body = multipart(digest, metadata, gzipped);
    await traces
      .call("POST", "/traces", { headers, body, reply: receipt, carriesData: true, signal })
      .catch((error) => {
        throw NO_EPISODES_FAULT.includes(codeOf(error) ?? "") ? asKind("fatal", error) : error;
      });
  }

  return async (runId: string, batch: EpisodeBatch, signal: AbortSignal): Promise<Outcome> => {
    // An episode need not say which step it was trained in, so `pull` reads that from the context.
    const place = batch.step !== undefined && run.kind === "train" && { step: `${batch.step}`, kind: batch.kind };
    const metadata = jsonBytes({ schema_version: 1, context: { ...ofRun, ...place } });
    const remote = { id: runId, type: run.kind };
    const rejected: Rejection[] = [];
    let { route, traced } = upload.state;

    function compress(jsonl: Uint8Array): Part {
      const file = compressing(tracesFile, { jsonl: () => jsonl }, remote, { ...settings, signal });
      // Its failure is thrown when its turn comes, which it may never do.
      file.catch(() => {});
      return { jsonl, file };
    }

    async function send(part: Part): Promise<void> {
      const file = await part.file;
      if (file.content) {
        await post(file.content, metadata, signal);
        route = "traces";
      }
      traced += file.traced;
      rejected.push(...file.rejected);
    }

    /** The monitor would halve the whole batch, and so repeat the parts that were stored. */
    async function sendOrHalve(part: Part): Promise<void> {
      try {
        await send(part);
      } catch (error) {
        if (!(error instanceof HttpError) || error.kind !== "rejected") throw error;
        const lines = splitLines(part.jsonl);
        if (lines.length === 1) return void rejected.push({ episodeId: idOf(part.jsonl), reason: error.message });
        for (const half of [lines.splice(0, lines.length >> 1), lines])
          await sendOrHalve(compress(Buffer.concat(half)));
      }
    }

    // Parts are safe once `auto` can no longer fall back, and no older release can have sent this batch whole.
    const parts = (upload.state.inParts ? splitLines(batch.jsonl(), PART_BYTES) : [batch.jsonl()]).map(compress);
    for (const part of parts) {
      await (parts.length > 1 ? sendOrHalve(part) : send(part)).catch((error) => {
        throw error.kind === "retry" && parts.length > 1 ? asKind("ambiguous", error) : error;
      });
    }
    return { rejected, changes: { route, traced, inParts: traced > 0 } };
  };
}

/** Written by hand because `FormData` cannot give a part its own `Content-Encoding`. */
function multipart(boundary: string, metadata: Buffer, traces: readonly Buffer[]): Buffer {
  const head = (...lines: string[]) => Buffer.from(`--${boundary}\r\n${lines.join("\r\n")}\r\n\r\n`);
  return Buffer.concat([
    head('Content-Disposition: form-data; name="metadata"', "Content-Type: application/json"),
    metadata,
    Buffer.from("\r\n"),
    head(
      'Content-Disposition: form-data; name="traces"; filename="traces.jsonl"',
      "Content-Type: application/x-ndjson",
      "Content-Encoding: gzip",
    ),
    ...traces,
    Buffer.from(`\r\n--${boundary}--\r\n`),
  ]);
}
