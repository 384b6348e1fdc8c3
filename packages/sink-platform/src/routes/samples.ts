import { asKind, hasStatus } from "@episodekit/http";
import { MAX_REQUEST_BYTES } from "@episodekit/samples";
import type { EpisodeBatch } from "@episodekit/sink";
import { path } from "../api.ts";
import { encodeJson } from "../json-text.ts";
import type { Outcome, Upload } from "../upload.ts";
import { prepareEach, tooLarge } from "./prepare.ts";
import { packRollouts, unpackRollouts } from "./rollouts.ts";
import { RowSearch } from "./row-search.ts";

const OPENING = Buffer.from('{"samples":[');
const COMMA = Buffer.from(",");
const CLOSING = Buffer.from("]}");
const ENVELOPE_BYTES = OPENING.length + CLOSING.length;

interface Row {
  readonly id: string;
  readonly bytes: Buffer;
}

/** An evaluation's legacy table. It appends, so after a doubt only the rows that it lacks are sent. */
export function samplesRoute(upload: Upload) {
  const { platform, settings } = upload;
  let doubt: { batchId: string; search: RowSearch } | undefined;

  async function missing(table: string, batchId: string, rows: readonly Row[], signal: AbortSignal) {
    const ids = rows.map(({ id }) => id);
    if (doubt?.batchId !== batchId) doubt = { batchId, search: new RowSearch(platform, table, ids) };
    const landed = await doubt.search.after(upload.state.rows, signal).catch((error) => {
      throw hasStatus(error, 403)
        ? asKind("fatal", error, "Without that read, a resend could store rows twice")
        : error;
    });
    return rows.filter(({ id }) => !landed.has(id));
  }

  return async (runId: string, batch: EpisodeBatch, signal: AbortSignal): Promise<Outcome> => {
    const builder = unpackRollouts(upload.state.rollouts);
    const rows: Row[] = [];
    const rejected = await prepareEach(batch.episodes, { ...settings, signal }, (episode) => {
      const own = builder
        .add(episode)
        .map(({ sample, json }) => ({ id: sample.sample_id.toWellFormed(), bytes: encodeJson(json) }));
      const oversized = own.find(({ bytes }) => bytes.length + ENVELOPE_BYTES > MAX_REQUEST_BYTES);
      if (oversized) throw tooLarge("the row of one trace", oversized.bytes.length, MAX_REQUEST_BYTES);
      rows.push(...own);
    });

    const table = path`/evaluations/${runId}/samples`;
    const unsent = batch.maybeDelivered && rows.length > 0 ? await missing(table, batch.id, rows, signal) : rows;
    let storedSome = false;
    for (const body of requestBodies(unsent)) {
      await platform.call("POST", table, { body, carriesData: true, signal }).catch((error) => {
        // Whatever this request's failure means, the next attempt has to check for the earlier ones.
        throw storedSome ? asKind("ambiguous", error) : error;
      });
      storedSome = true;
    }
    return { rejected, changes: { rows: upload.state.rows + rows.length, rollouts: packRollouts(builder) } };
  };
}

function* requestBodies(rows: readonly Row[]): Generator<Buffer> {
  let pieces: Buffer[] = [];
  let bytes = ENVELOPE_BYTES;
  const body = () => Buffer.concat([OPENING, ...pieces.slice(1), CLOSING]);
  for (const row of rows) {
    if (bytes + row.bytes.length > MAX_REQUEST_BYTES) {
      yield body();
      pieces = [];
      bytes = ENVELOPE_BYTES;
    }
    pieces.push(COMMA, row.bytes);
    bytes += COMMA.length + row.bytes.length;
  }
  if (pieces.length > 0) yield body();
}
