import { hasStatus } from "@episodekit/http";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { jsonObject, path } from "../api.ts";
import { listEvaluations, listTrainingRuns } from "../runs/listing.ts";
import { accountName } from "../state.ts";
import { Client, UsageError } from "./client.ts";
import type { ListedRun, ListOptions } from "./types.ts";

export type Fields = Readonly<Record<string, unknown>>;

export interface Description {
  readonly run: ListedRun;
  /** The Platform's whole reply. */
  readonly fields: Fields;
  readonly config: Fields;
  readonly updatedAt: string | null;
}

const text = (value: unknown) => (typeof value === "string" && value ? value : null);
const texts = (values: unknown) => [values].flat().flatMap((it) => text(Object(it).id ?? it) ?? []);
const fieldsOf = (value: unknown) => (isRecord(value) ? value : {});

function ofEvaluation(id: string, fields: Fields): Description {
  const { name, model_name, environment_names, status, created_at, updated_at, metadata } = fields;
  const run: ListedRun = {
    id,
    kind: "eval",
    name: text(name),
    model: text(model_name),
    environments: texts(environment_names),
    status: text(status),
    created_at: text(created_at),
  };
  return { run, fields, config: fieldsOf(metadata), updatedAt: text(updated_at) };
}

function ofTrainingRun(id: string, fields: Fields): Description {
  const { name, baseModel, environments, status, createdAt, updatedAt, runConfig } = fields;
  const run: ListedRun = {
    id,
    kind: "train",
    name: text(name),
    // The API requires a model, so uploaders that know none write this.
    model: baseModel === "unknown" ? null : text(baseModel),
    environments: texts(environments),
    status: text(status),
    created_at: text(createdAt),
  };
  return { run, fields, config: fieldsOf(runConfig), updatedAt: text(updatedAt) };
}

/** The evaluation with this id, else the training run. */
export async function describe({ platform, signal, team }: Client, id: string): Promise<Description> {
  const reads = [
    async () =>
      ofEvaluation(
        id,
        await platform.call("GET", path`/evaluations/${id}`, { reply: jsonObject, exact: true, signal }),
      ),
    async () => {
      const reply = z.object({ run: jsonObject });
      return ofTrainingRun(id, (await platform.call("GET", path`/rft/runs/${id}`, { reply, exact: true, signal })).run);
    },
  ];
  let denial: string | undefined;
  for (const read of reads) {
    try {
      return await read();
    } catch (error) {
      // A key may be allowed one kind of run and not the other.
      if (hasStatus(error, 401, 402, 403)) denial ??= error.message;
      else if (!hasStatus(error, 400, 404, 422)) throw error;
    }
  }
  throw new UsageError(
    denial ??
      `${platform.root} has no evaluation or training run ${id} (${accountName(team)}). See: episodekit pull --list`,
  );
}

/** The account's evaluations, then its training runs, in the Platform's order. */
export async function listRuns({ limit = 20, ...options }: ListOptions = {}): Promise<ListedRun[]> {
  const client = new Client(options);
  const { platform, signal, team } = client;

  async function first<T>(listing: AsyncIterable<T>, read: (listed: T) => Description) {
    const runs: ListedRun[] = [];
    for await (const listed of listing) if (runs.push(read(listed).run) >= limit) break;
    return runs;
  }

  try {
    return [
      ...(await first(listEvaluations(platform, { team_id: team }, signal), (it) =>
        ofEvaluation(it.evaluation_id, it),
      )),
      ...(await first(listTrainingRuns(platform, { team_id: team }, signal), (it) => ofTrainingRun(it.id, it))),
    ];
  } catch (error) {
    throw hasStatus(error, 401, 402, 403) ? new UsageError(error.message) : error;
  } finally {
    await client.close();
  }
}
