import { crc32 } from "node:zlib";
import { asKind } from "@episodekit/http";
import { type Episode, type EpisodeBatch, SinkError } from "@episodekit/sink";
import { usableCores } from "@episodekit/utils/cores";
import pLimit from "p-limit";
import * as z from "zod";
import { Api, path } from "../api.ts";
import { codeOf } from "../http.ts";
import { jsonBytes } from "../json-text.ts";
import { ignoreUnreadable } from "../runs/lifecycle.ts";
import type { Outcome, Upload } from "../upload.ts";
import { type Rejection, tooLarge } from "./prepare.ts";
import type { Stamped } from "./stamp.ts";
import { TraceOwners } from "./trace-owners.ts";
import { splitLines, stampLines, type TracesFile, tracesFile } from "./traces-file.ts";

/** Complaints about the request itself, which leaving an episode out would not cure. */
const NO_EPISODES_FAULT = [
  "digest_mismatch",
  "invalid_idempotency_key",
  "malformed_encoding",
  "invalid_metadata",
  "unsupported_schema_version",
];

/** Prime's gateway takes no longer request. */
const MAX_WIRE_BYTES = 32 * 2 ** 20;
const PART_BYTES = 2 * 2 ** 20;
/** The caller keeps a core, and half of Node's thread pool for its own file I/O. */
const GZIP_THREADS = usableCores() > 2 ? 2 : 1;

const LOOKUPS_AT_ONCE = 8;

const storedEpisode = z.object({ run: z.object({ id: z.unknown() }).nullish() });
const receipt = z.object({ upload_id: z.string() });

const SHARED_ID =
  "one of its traces has the id of another episode's, and Traces keeps one trace for each id. " +
  "Give each trace its own id, or use route=legacy";

/**
 * Prime Traces. An upload is named by its digest, so sending it again stores nothing. A large batch goes in parts, so
 * that the next is compressed while one is on its way. It is always cut in the same places.
 */
export function tracesRoute(upload: Upload, tracesUrl: string) {
  const { run, settings } = upload;
  const traces = new Api(upload.send, tracesUrl, settings.apiKey);
  const ofRun = { source: "episodekit", run_type: run.kind, framework: "verifiers", model: run.model };
  const ofTeam = settings.team ? { "x-prime-team-id": settings.team } : undefined;
  const owners = new TraceOwners(upload.state.traceOwners);
  const compressing = pLimit(GZIP_THREADS);

  async function post({ digest, gzipped }: TracesFile, metadata: Buffer, signal: AbortSignal) {
    const headers = {
      // No bytes can be expected to hold their own digest, so it is a safe boundary.
      "content-type": `multipart/form-data; boundary=${digest}`,
      "idempotency-key": `sha256:${digest}`,
      "x-prime-line-format": "episode",
      ...ofTeam,
    };
    const body = multipart(digest, metadata, gzipped);
    if (body.length > MAX_WIRE_BYTES)
      throw asKind("rejected", tooLarge("the compressed upload", body.length, MAX_WIRE_BYTES));
    await traces
      .call("POST", "/traces", { headers, body, reply: receipt, carriesData: true, signal })
      .catch((error) => {
        throw NO_EPISODES_FAULT.includes(codeOf(error) ?? "") ? asKind("fatal", error) : error;
      });
  }

  /**
   * The episodes that an earlier attempt stored, if the batch's bytes have changed since, as when a later push redacts
   * more. Otherwise the digest already keeps them from being stored twice.
   */
  async function storedWithOtherBytes(runId: string, batch: EpisodeBatch, signal: AbortSignal) {
    const { sending, traceOwners } = upload.state;
    const checksum = crc32(batch.jsonl());
    // Releases 1.0 and 1.1 noted no checksum, so the bytes of a batch that they left in doubt are unknown.
    const isUnknown = batch.maybeDelivered && !sending && traceOwners === undefined;
    if (!isUnknown && sending?.batch !== batch.id) await upload.save({ sending: { batch: batch.id, checksum } });
    if (!isUnknown && (sending?.batch !== batch.id || sending.checksum === checksum)) return [];
    const options = { query: { raw: "true" }, headers: ofTeam, reply: storedEpisode, signal };
    const isStored = async ({ id }: Episode) =>
      (await traces.call("GET", path`/episodes/${id}`, options).catch(ignoreUnreadable))?.run?.id === runId;
    const found = await pLimit(LOOKUPS_AT_ONCE).map(batch.episodes, isStored);
    return batch.episodes.filter((_, index) => found[index]);
  }

  return async (runId: string, batch: EpisodeBatch, signal: AbortSignal): Promise<Outcome> => {
    // An episode need not say which step it was trained in, so `pull` reads that from the context.
    const place = batch.step !== undefined && run.kind === "train" && { step: `${batch.step}`, kind: batch.kind };
    const metadata = jsonBytes({ schema_version: 1, context: { ...ofRun, ...place } });
    const remote = { id: runId, type: run.kind };
    const { storedAhead = [], sharingIds = [] } = upload.state;
    const rejected: Rejection[] = [];
    const sharing: string[] = [];
    const earlier = (await storedWithOtherBytes(runId, batch, signal)).filter(({ id }) => !storedAhead.includes(id));
    const stored = earlier.map(({ id }) => id);
    const waiting = new Set([...storedAhead, ...stored]);

    function admit(line: Stamped): boolean {
      if (waiting.delete(line.episodeId)) return false;
      if (!sharingIds.includes(line.episodeId) && owners.register(line)) return true;
      sharing.push(line.episodeId);
      return false;
    }

    // Parts are safe once `auto` can no longer fall back, and no older release can have sent this batch whole.
    const parts = [];
    for (const jsonl of upload.state.inParts ? splitLines(batch.jsonl(), PART_BYTES) : [batch.jsonl()]) {
      const stamped = await stampLines(jsonl, remote, settings.dropImages);
      rejected.push(...stamped.rejected);
      const lines = stamped.lines.filter(admit);
      if (lines.length === 0) continue;
      const file = compressing(tracesFile, lines, signal);
      // Its failure is thrown when its turn comes, which it may never do.
      file.catch(() => {});
      parts.push({ lines, file });
    }
    // A resend must leave out the same episodes, although a restart forgets most owners.
    if (sharing.length > 0) await upload.save({ sharingIds: sharing });
    rejected.push(...sharing.map((episodeId) => ({ episodeId, reason: SHARED_ID })));

    let { route, traced } = upload.state;
    if (earlier.length > 0) route = "traces";
    traced += earlier.filter((episode) => episode.traces.length > 0).length;
    for (const { lines, file } of parts) {
      try {
        await post(await file, metadata, signal);
      } catch (error) {
        const kind = stored.length > 0 && error instanceof SinkError && error.kind;
        // The monitor halves a refused batch, and the halves must not repeat the parts that were stored.
        if (kind === "rejected") await upload.save({ traced, storedAhead: [...storedAhead, ...stored] });
        throw kind === "retry" ? asKind("ambiguous", error) : error;
      }
      route = "traces";
      traced += lines.filter(({ traceIds }) => traceIds.length > 0).length;
      stored.push(...lines.map(({ episodeId }) => episodeId));
    }
    const remembered = {
      storedAhead: [...waiting],
      sending: undefined,
      sharingIds: undefined,
      traceOwners: owners.toSave(),
    };
    return { rejected, changes: { route, traced, inParts: traced > 0, ...remembered } };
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
