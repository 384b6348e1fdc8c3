import { createHash } from "node:crypto";
import { stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { jsonObject, path } from "../api.ts";
import type { Client } from "./client.ts";
import type { Fields } from "./describe.ts";
import type { PulledRecord, PullFolder } from "./folder.ts";

/** A training row holds token ids and logprobs three times over, so its pages are shorter. */
const ROWS_IN_A_PAGE = { eval: 100, train: 25 };

const reply = z.object({ samples: z.array(jsonObject).default([]), total: z.number().nullish() });

/** Pulls an evaluation's legacy table. Gives the number of rows that it claims and does not serve. */
export const pullEvaluationTable = (client: Client, id: string, folder: PullFolder) =>
  pullTable(client, path`/evaluations/${id}/samples`, folder, { had: folder.keys.size });

/** Pulls a training run's legacy table, a step at a time. */
export async function pullTrainingTable(client: Client, id: string, folder: PullFolder) {
  const progress = z.object({ stepsWithSamples: z.array(z.int().min(0)).nullish(), latestStep: z.int().nullish() });
  const options = { reply: progress, signal: client.signal };
  const { stepsWithSamples, latestStep } = await client.platform.call("GET", path`/rft/runs/${id}/progress`, options);
  const steps = (stepsWithSamples ?? []).sort((a, b) => a - b);
  const had = new Map<number, number>();
  for (const key of folder.keys) had.set(Number.parseInt(key, 10), (had.get(Number.parseInt(key, 10)) ?? 0) + 1);
  let missingRows = 0;
  for (const step of steps) {
    missingRows += await pullTable(client, path`/rft/runs/${id}/samples`, folder, { step, had: had.get(step) ?? 0 });
  }
  return { steps, latestStep, missingRows };
}

async function pullTable(
  client: Client,
  table: string,
  folder: PullFolder,
  { step, had }: { step?: number; had: number },
) {
  const limit = ROWS_IN_A_PAGE[step === undefined ? "eval" : "train"];
  const others = folder.keys.size - had;

  /** Reads from a page to the end. */
  async function readFrom(firstPage: number) {
    for (let page = firstPage, seen = (page - 1) * limit; ; page++) {
      const options = { query: { step, page, limit }, reply, exact: true, signal: client.signal };
      const { samples, total } = await client.platform.call("GET", table, options);
      await folder.add(samples.map((row, index) => recordOf(row, step, seen + index)));
      seen += samples.length;
      if (samples.length === 0 || seen >= (total ?? Infinity)) return { seen, total: total ?? seen };
    }
  }

  const firstPage = Math.floor(had / limit) + 1;
  let { seen, total } = await readFrom(firstPage);
  // The order of rows is not promised, so a resumed read that ends short starts over.
  if (firstPage > 1 && folder.keys.size - others < total) ({ seen, total } = await readFrom(1));
  return Math.max(0, total - seen);
}

/** The whole episode that a row carries. Any other row is kept as it is, for the reader's adapters. */
function recordOf(row: Fields, step: number | undefined, position: number): PulledRecord {
  const place = step === undefined ? {} : { step, kind: row.tag === "eval" ? ("eval" as const) : ("train" as const) };
  const scope = `${step ?? ""}/`;
  const episode = wrapperOf(row);
  if (episode) return { ...place, key: scope + episode.id, episodeId: `${episode.id}`, json: stringifyExact(episode) };

  const json = stringifyExact(row);
  // Rows with no id may be equal and still be separate attempts.
  const key = scope + (row.sample_id == null ? position : createHash("sha256").update(json).digest("base64url"));
  return { ...place, key, episodeId: typeof row.episode_id === "string" ? row.episode_id : key, json };
}

function wrapperOf({ info }: Fields): Fields | undefined {
  try {
    const wrapper: unknown = Object(typeof info === "string" ? parseExact(info) : info).native_wrapper;
    return isRecord(wrapper) && typeof wrapper.id === "string" ? wrapper : undefined;
  } catch {
    // `info` is free text in rows from other uploaders.
    return undefined;
  }
}
