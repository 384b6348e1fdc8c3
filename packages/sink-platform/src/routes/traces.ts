import type { EpisodeBatch } from "@episodekit/sink";
import * as z from "zod";
import { Api } from "../api.ts";
import { asKind, Refusal } from "../http.ts";
import { jsonBytes } from "../json-text.ts";
import type { Outcome, Upload } from "../upload.ts";
import { tracesFile } from "./traces-file.ts";

/** Complaints about the request itself, which leaving an episode out would not cure. */
const NO_EPISODES_FAULT = [
  "digest_mismatch",
  "invalid_idempotency_key",
  "malformed_encoding",
  "invalid_metadata",
  "unsupported_schema_version",
];

const receipt = z.object({ upload_id: z.string() });

/** Prime Traces. A batch is one request, named by its digest, so sending it again stores nothing. */
export function tracesRoute(upload: Upload) {
  const { run, settings } = upload;
  const traces = new Api(upload.http, settings.tracesUrl, settings.apiKey);
  const context = { source: "episodekit", run_type: run.kind, framework: "verifiers", model: run.model };

  return async (runId: string, batch: EpisodeBatch, signal: AbortSignal): Promise<Outcome> => {
    const remote = { id: runId, type: run.kind };
    const { content, traced, rejected } = await tracesFile(batch, remote, { ...settings, signal });
    if (!content) return { rejected };

    const { digest, gzipped } = content;
    const headers = {
      // No bytes can be expected to hold their own digest, so it is a safe boundary.
      "content-type": `multipart/form-data; boundary=${digest}`,
      "idempotency-key": `sha256:${digest}`,
      "x-prime-line-format": "episode",
      ...(settings.team && { "x-prime-team-id": settings.team }),
    };
    // An episode need not say which step it was trained in, so `pull` reads that from here.
    const place = batch.step !== undefined && run.kind === "train" && { step: `${batch.step}`, kind: batch.kind };
    const body = multipart(digest, jsonBytes({ schema_version: 1, context: { ...context, ...place } }), gzipped);
    await traces
      .call("POST", "/traces", { headers, body, reply: receipt, carriesData: true, signal })
      .catch((error) => {
        throw error instanceof Refusal && NO_EPISODES_FAULT.includes(error.code ?? "") ? asKind("fatal", error) : error;
      });
    return { rejected, changes: { route: "traces", traced: upload.state.traced + traced } };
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
