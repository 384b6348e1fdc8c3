import type { Json } from "@episodekit/schema";
import { type SeriesState, SinkError } from "@episodekit/sink";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";

const count = z.int().min(0);

const stateShape = z.object({
  version: z.literal(1),
  baseUrl: z.string(),
  team: z.string().nullable(),
  /** Set by the first batch that settles it. */
  route: z.enum(["traces", "legacy"]).optional(),
  /** The id of the closed run that this one continues. */
  continues: z.string().optional(),
  /** Written into a run that we create, so that we can find it again. */
  marker: z.string(),
  /** Create requests that may have made a run, but gave us no id. */
  doubtfulCreates: count,
  run: z.object({ id: z.string(), url: z.string() }).optional(),
  /** A request that closes the run may have been sent. */
  ending: z.boolean().optional(),
  /** The last batch that was stored. */
  lastBatch: z.string().optional(),
  /** Episodes with at least one trace that Traces has receipted. */
  traced: count,
  /** Large batches go to Traces in parts. */
  inParts: z.boolean().optional(),
  /** The batch that is on its way to Traces, and the checksum of its bytes when it was first sent. */
  sending: z.object({ batch: z.string(), checksum: count }).optional(),
  /** The episodes of a refused batch that Traces stored before it refused a later part. */
  storedAhead: z.array(z.string()).optional(),
  /** The hashed ids of the latest traces, each with its episode's. Releases 1.0 and 1.1 did not write it. */
  traceOwners: z.string().optional(),
  /** The episodes that the batch on its way leaves out, for a trace with another's id. */
  sharingIds: z.array(z.string()).optional(),
  /** Rows in the evaluation's table, of acknowledged batches. */
  rows: count,
  /** Ranges of tasks, by how many rollouts each has had: `{"4": "0-499,502"}`. */
  rollouts: z.record(z.string(), z.string()),
  metrics: z
    .object({
      series: z.custom<SeriesState>(isRecord).optional(),
      /** The id of the last row with no step that was stored. */
      lastStepless: z.string().optional(),
      /** The latest rows by run id and step, if the Platform does not serve them. */
      rows: z.record(z.string(), z.record(z.string(), z.number())).optional(),
    })
    .optional(),
  /** The Parquet files so far: those of the highest step, and those that came after a higher step. */
  files: z.object({ step: z.number(), ofStep: count, late: count }).optional(),
  /** The Parquet file that is on its way. */
  upload: z
    .object({
      batch: z.string(),
      firstSampleId: count,
      key: z.string(),
      url: z.string(),
      stored: z.boolean().optional(),
    })
    .optional(),
});

export type State = Readonly<z.output<typeof stateShape>>;

type Address = Pick<State, "baseUrl" | "team">;

export function freshState({ baseUrl, team }: Address): State {
  const marker = crypto.randomUUID();
  return { version: 1, baseUrl, team, marker, doubtfulCreates: 0, traced: 0, rows: 0, rollouts: {}, traceOwners: "" };
}

/** A saved state, if it is ours to go on from. */
export function readState(saved: Json, address: Address): State {
  const state = stateShape.safeParse(saved).data;
  if (!state) {
    throw new SinkError("fatal", "the saved state is not of version 1. Upgrade episodekit, or start over with --fresh");
  }
  if (state.baseUrl === address.baseUrl && state.team === address.team) return state;
  const describe = ({ baseUrl, team }: Address) => `${baseUrl} (${accountName(team)})`;
  throw new SinkError(
    "fatal",
    `the saved state is of ${describe(state)}, not ${describe(address)}. Go back to that, or give this sink another id`,
  );
}

export const accountName = (team: string | null | undefined) => (team ? `team ${team}` : "personal account");

/** The state without its unset fields. */
export const toJson = (state: State): Json => JSON.parse(JSON.stringify(state));
