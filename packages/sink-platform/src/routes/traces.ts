import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type Episode, patch, type RunInfo, stringifyEpisode } from "@episodekit/schema";
import type { EpisodeBatch } from "@episodekit/sink";
import * as z from "zod";
import { Api } from "../api.ts";
import { asKind, Refusal } from "../http.ts";
import { encodeJson, jsonBytes } from "../json-text.ts";
import type { Outcome, Upload } from "../upload.ts";
import { prepareEach, tooLarge } from "./prepare.ts";

const MAX_LINE_BYTES = 64 * 2 ** 20;
const NEWLINE = Buffer.from("\n");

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
    const pieces: Buffer[] = [];
    const hash = createHash("sha256");
    let { traced } = upload.state;
    const rejected = await prepareEach(batch.episodes, { ...settings, signal }, (episode) => {
      const line = encodeJson(stringifyEpisode(stamped(episode, { id: runId, type: run.kind })));
      if (line.length > MAX_LINE_BYTES) throw tooLarge("the episode", line.length, MAX_LINE_BYTES);
      pieces.push(line, NEWLINE);
      hash.update(line).update(NEWLINE);
      if (episode.traces.length > 0) traced++;
    });
    if (pieces.length === 0) return { rejected };

    const digest = hash.digest("hex");
    const headers = {
      // No bytes can be expected to hold their own digest, so it is a safe boundary.
      "content-type": `multipart/form-data; boundary=${digest}`,
      "idempotency-key": `sha256:${digest}`,
      "x-prime-line-format": "episode",
      ...(settings.team && { "x-prime-team-id": settings.team }),
    };
    const compressed = await promisify(gzip)(Buffer.concat(pieces), { level: 1, chunkSize: 2 ** 20 });
    const body = multipart(digest, jsonBytes({ schema_version: 1, context }), compressed);
    await traces
      .call("POST", "/traces", { headers, body, reply: receipt, carriesData: true, signal })
      .catch((error) => {
        throw error instanceof Refusal && NO_EPISODES_FAULT.includes(error.code ?? "") ? asKind("fatal", error) : error;
      });
    return { rejected, changes: { route: "traces", traced } };
  };
}

/** Traces finds a run by the `run.id` of each trace, so the Platform's id goes there too, as in `stamp_run`. */
function stamped(episode: Episode, remote: RunInfo): Episode {
  const run = episode.run ? patch(episode.run, remote) : remote;
  const traces = episode.traces.map((trace: Episode["traces"][number] & { readonly run?: unknown }) => {
    const own =
      typeof trace.run === "object" && trace.run !== null && !Array.isArray(trace.run) ? trace.run : undefined;
    return patch(trace, { run: own ? patch(own, remote) : run });
  });
  return patch(episode, { run, traces });
}

/** Written by hand because `FormData` cannot give a part its own `Content-Encoding`. */
function multipart(boundary: string, metadata: Buffer, traces: Buffer): Buffer {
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
    traces,
    Buffer.from(`\r\n--${boundary}--\r\n`),
  ]);
}
