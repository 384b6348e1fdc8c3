import { createHash } from "node:crypto";
import { readParquet } from "@episodekit/parquet";
import { trainingColumns } from "@episodekit/samples";
import { Reply, type Routes } from "./http.ts";
import { keptRow, type Store, type StoredRow, type StoredTrainingRun } from "./store.ts";

const EXPIRES_IN_SECONDS = 900;

const signature = (key: string) => createHash("sha256").update(key).digest("hex");

const denial = (status: number, code: string) =>
  new Reply(status, `<Error><Code>${code}</Code></Error>`, { "content-type": "application/xml" });

/** Issues a new key, as every presign does. */
export function presign(store: Store, run: StoredTrainingRun, step: number) {
  const key = `${run.id}/step_${step}/${run.objects.length + 1}.parquet`;
  run.objects.push({ key, step, confirmed: false, expiresAt: store.clock.now() + EXPIRES_IN_SECONDS * 1000 });
  const presignedUrl = `${store.origins.storage}/${key}?signature=${signature(key)}`;
  return { presignedUrl, s3Key: key, expiresIn: EXPIRES_IN_SECONDS };
}

export function storageRoutes(store: Store): Routes {
  return {
    async "PUT /:run/:step/:file"({ url, params, headers, body }) {
      const key = url.pathname.slice(1);
      const object = store.trainingRuns.find(({ id }) => id === params.run)?.objects.findLast((it) => it.key === key);
      if (headers.authorization || headers["x-api-key"]) throw denial(400, "OnlyOneAuthMechanismAllowed");
      if (!headers["content-length"]) throw denial(411, "MissingContentLength");
      const signed = url.searchParams.get("signature") === signature(key);
      if (!object || !signed || headers["content-type"] !== "application/parquet") {
        throw denial(403, "SignatureDoesNotMatch");
      }
      if (store.clock.now() > object.expiresAt) throw denial(403, "RequestHasExpired");

      object.rows = await readRows(store, body);
      if (store.keepBodies) object.bytes = body;
      return new Reply(200);
    },
  };
}

/** Real storage takes any bytes, and the viewer fails later. Here a file that it could not read is refused at once. */
async function readRows(store: Store, bytes: Buffer): Promise<StoredRow[]> {
  const rows: StoredRow[] = [];
  try {
    for await (const row of readParquet(bytes, trainingColumns)) {
      rows.push(keptRow(store, { ...row, episode_id: JSON.parse(row.info)?.native_wrapper?.id }));
    }
  } catch {
    throw denial(422, "NotTheTrainingTable");
  }
  return rows;
}
