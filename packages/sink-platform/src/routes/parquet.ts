import { asKind, hasStatus } from "@episodekit/http";
import type { EpisodeBatch } from "@episodekit/sink";
import * as z from "zod";
import { path, unwrapped } from "../api.ts";
import { foreignReply } from "../http.ts";
import { ignoreUnreadable } from "../runs/lifecycle.ts";
import type { State } from "../state.ts";
import type { Outcome, Upload } from "../upload.ts";
import type { Encoded } from "./parquet-encode.ts";
import { encodeOffThread } from "./parquet-encoder.ts";
import { RowSearch } from "./row-search.ts";

const IDS_PER_FILE = 2 ** 32;
const FIRST_LATE_FILE = 2 ** 20;

const presigned = unwrapped(
  z.union([
    z.object({ presignedUrl: z.url(), s3Key: z.string() }).transform((it) => ({ url: it.presignedUrl, key: it.s3Key })),
    z
      .object({ presigned_url: z.url(), s3_key: z.string() })
      .transform((it) => ({ url: it.presigned_url, key: it.s3_key })),
  ]),
);

type Target = NonNullable<State["upload"]>;

/** One batch as one file. */
interface File {
  readonly runId: string;
  readonly step: number;
  readonly bytes: Uint8Array;
  readonly signal: AbortSignal;
}

/**
 * A training run's legacy table: presign, PUT, confirm. The viewer shows every file of a step, so the key is saved
 * before the PUT, and a repeat writes over the same object.
 */
export function parquetRoute(upload: Upload) {
  const { platform, settings } = upload;
  let kept: { identity: string; encoded: Encoded } | undefined;

  async function put({ bytes, signal }: File, target: Target) {
    if (target.stored) return;
    const headers = { "content-type": "application/parquet" };
    const reply = await upload.send(target.url, { method: "PUT", headers, body: bytes, carriesData: true, signal });
    if (reply.body.length > 0 && !reply.headers.etag) throw foreignReply("PUT", target.url, reply);
  }

  async function confirm({ runId, step, signal }: File, target: Target) {
    await platform.call("POST", "/rft/samples/confirm", { json: { run_id: runId, step, s3_key: target.key }, signal });
  }

  async function deliver(file: File, target: Target) {
    await put(file, target);
    await confirm(file, target).catch(async (error) => {
      if (!target.stored) await upload.save({ upload: { ...target, stored: true } });
      throw error;
    });
  }

  /** Whether an earlier PUT, to a URL that has since expired, was stored. If it was, it is confirmed. */
  async function salvage(file: File, target: Target): Promise<boolean> {
    try {
      await confirm(file, target);
    } catch (error) {
      if (hasStatus(error, 400, 404, 422)) return false;
      throw error;
    }
    // A confirm may check only the form of the key.
    const table = path`/rft/runs/${file.runId}/samples`;
    const search = new RowSearch(platform, table, [`${target.firstSampleId}`], { step: file.step });
    const found = await search.anywhere(file.signal).catch(ignoreUnreadable);
    if (!found)
      upload.warn(`cannot tell whether a file of step ${file.step} arrived, so it is sent again and may show twice`);
    return Boolean(found?.size);
  }

  /** Goes on with a saved key. False if nothing is under it and it can no longer be written. */
  async function resume(file: File, target: Target): Promise<boolean> {
    try {
      await deliver(file, target);
      return true;
    } catch (error) {
      if (deniedByStorage(error)) return salvage(file, target);
      throw error;
    }
  }

  async function start(file: File, identity: Pick<Target, "batch" | "firstSampleId">, files: State["files"]) {
    const { runId, step, signal } = file;
    const json = { run_id: runId, step };
    const target = {
      ...identity,
      ...(await platform.call("POST", "/rft/samples/presign", { json, reply: presigned, signal })),
    };
    await upload.save({ upload: target, files });
    await deliver(file, target).catch(async (error) => {
      if (!deniedByStorage(error)) throw error;
      await upload.save({ upload: undefined });
      throw asKind("retry", error);
    });
  }

  /** S3 answers 403 to an expired signature, and 400 to an expired session behind it. */
  const deniedByStorage = (error: unknown) => hasStatus(error, 400, 401, 403) && !upload.state.upload?.stored;

  return async (runId: string, batch: EpisodeBatch, signal: AbortSignal): Promise<Outcome> => {
    const step = batch.step ?? batch.episodes[0]?.run?.work?.step ?? 0;
    const saved = upload.state.upload?.batch === batch.id ? upload.state.upload : undefined;
    const { firstSampleId, files } = saved
      ? { ...saved, files: upload.state.files }
      : nextFile(upload.state.files, step);

    const identity = `${batch.id} ${runId} ${firstSampleId}`;
    if (kept?.identity !== identity) {
      const tag = batch.kind === "eval" ? "eval" : "";
      const job = { jsonl: batch.jsonl(), runId, step, tag, firstSampleId, dropImages: settings.dropImages };
      kept = { identity, encoded: await encodeOffThread(job, signal, upload.warn) };
    }
    const { bytes, rows, failures } = kept.encoded;
    const file = { runId, step, bytes, signal };
    if (rows > 0 && !(saved && (await resume(file, saved))))
      await start(file, { batch: batch.id, firstSampleId }, files);

    kept = undefined;
    const rejected = failures.map(({ index, reason }) => ({ episodeId: batch.episodes[index]?.id ?? "", reason }));
    return { rejected, changes: { upload: undefined } };
  };
}

/**
 * `(step, sample_id)` must be unique, so each file of a step has its own range of ids, as with prime-runs. A file
 * that comes after those of a higher step takes a range from the upper half, which spares us a counter for every step.
 */
function nextFile(before: State["files"], step: number) {
  const { step: highest = step, ofStep = 0, late = 0 } = before ?? {};
  if (step < highest) {
    return { firstSampleId: (FIRST_LATE_FILE + late) * IDS_PER_FILE, files: { step: highest, ofStep, late: late + 1 } };
  }
  const index = step === highest ? ofStep : 0;
  return { firstSampleId: index * IDS_PER_FILE, files: { step, ofStep: index + 1, late } };
}
