// prime-rl writes an episode when it arrives, its advantages when its batch ships, and the trainer's logprobs after
// that. These rules say when nothing more can come for an episode.
import type { StalenessLimit } from "@episodekit/aggregates";
import type { Trace } from "@episodekit/schema";
import type { ParsedRecord } from "../episodes/parser.ts";
import { placeRecord } from "../episodes/placement.ts";
import type { Kind } from "../types.ts";
import { member, tryParse } from "../values.ts";
import { bytesInPlace, type PendingUpdate, type PendingUpdates } from "./pending-updates.ts";

/** Upstream trains while `step - 1 - version <= limit`. One more step allows for releases that count otherwise. */
const MARGIN_STEPS = 2;
/** A producer that has written nothing for this many batches has stopped, unless the run's own limit is higher. */
const SILENT_PRODUCER_STEPS = 8;

/** What an episode's own record says of its prospects. */
export interface Arrival {
  readonly episodeId: string;
  readonly kind: Kind;
  readonly step: number;
  /** In a trace stream, the step at which it came back. That goes down only at a resume. */
  readonly markedStep?: number;
  readonly inStream: boolean;
  /** The policy versions at its start and its end. Undefined if it never becomes too old for a batch. */
  readonly versions?: Readonly<Record<StalenessLimit["countsFrom"], number>>;
  /** The traces that a batch could take. */
  readonly traces: readonly { readonly id: string; readonly branches: number; readonly hasTokens: boolean }[];
}

export interface Settling {
  readonly updates: PendingUpdates;
  readonly limit: StalenessLimit | undefined;
}

/** Undefined unless the episode is in a layout that has somewhere to put what is learned about it later. */
export function arrivalOf(parts: readonly ParsedRecord[]): Arrival | undefined {
  const [first] = parts;
  const place = first && /(^|\/)(?:all\/|(?<stream>stream[/.]))/.exec(first.record.file.name);
  if (!first || !place) return undefined;
  const { id, run, group } = first.episode;
  const placement = placeRecord(first);
  const inStream = place.groups?.stream !== undefined;
  if (inStream && placement.kind === "eval" && placement.step === undefined) return undefined;

  const { kind, step = 0 } = placement;
  const traces = parts.flatMap((part) => part.episode.traces);
  const marked = member(traces[0]?.info, "arrival", "step");
  // An evaluation waits for its whole epoch, and the work of a frozen model is exempt from the staleness rule.
  const exempt = kind === "eval" || (run?.work && group && !run.work.policy);
  const policy = run?.work?.policy;
  return {
    episodeId: id,
    kind,
    step,
    markedStep: inStream && typeof marked === "number" ? marked : undefined,
    inStream,
    versions: exempt ? undefined : { start: policy?.start ?? step - 1, end: policy?.end ?? step - 1 },
    traces: traces.filter((trace) => trace.ok && trace.agent.trainable).map(outline),
  };
}

function outline({ id, nodes }: Trace): Arrival["traces"][number] {
  const parents = new Set(nodes.flatMap((node) => node.parent ?? []));
  return { id, branches: nodes.length - parents.size, hasTokens: nodes.some((node) => node.mask.length > 0) };
}

/** `reached` is the highest step at which training work has arrived since this episode did. */
export function isSettled(arrival: Arrival, reached: number, settling: Settling): boolean {
  const { updates, limit } = settling;
  const { versions } = arrival;
  const lastStep =
    versions && limit ? versions[limit.countsFrom] + limit.steps + MARGIN_STEPS : Number.POSITIVE_INFINITY;
  const tooOld = reached > lastStep;
  if (!arrival.inStream) return tooOld || isAllCopied(arrival, updates);
  return arrival.traces.every((trace) => {
    const ship = updates.of(trace.id).find((update) => update.ship)?.ship;
    if (!ship) return tooOld;
    const lead = reached - (ship.step ?? lastStep);
    return arrival.kind === "eval" || isAnnotated(trace, ship.batch, lead, settling);
  });
}

/** An episode's traces can be shared out between two batches, and each copy holds its own batch's share. */
function isAllCopied({ episodeId, traces }: Arrival, updates: PendingUpdates): boolean {
  const copies = updates.of(episodeId);
  if (copies.length > 0 && (traces.length === 1 || copies.some(({ record }) => record.copy))) return true;
  const copied = copies.flatMap(traceIdsIn);
  return traces.every(({ id }) => copied.includes(id) || updates.of(id).length > 0);
}

function traceIdsIn(copy: PendingUpdate): unknown[] {
  const bytes = bytesInPlace(copy);
  const record = bytes && tryParse(bytes);
  return [member(record, "traces") ?? record].flat().map((trace) => member(trace, "id"));
}

/** Whether every producer is done with a trace that has shipped. The orchestrator is `lead` steps past its batch. */
function isAnnotated(trace: Arrival["traces"][number], batch: number, lead: number, settling: Settling): boolean {
  const { updates, limit } = settling;
  const maxLead = limit?.steps ?? Number.POSITIVE_INFINITY;
  // The orchestrator cannot ship further ahead of the trainer than the limit, so by then one that annotates has done so.
  if (trace.hasTokens && !updates.trainerSeen && lead <= maxLead + MARGIN_STEPS) return false;
  if (lead > Math.max(maxLead, SILENT_PRODUCER_STEPS) + MARGIN_STEPS) return true;
  return [...updates.producers].every(([producer, latestBatch]) => {
    const written = updates.of(trace.id).filter((update) => update.producer === producer);
    // The trainer writes a line for each branch, and none for a branch that had nothing to train.
    const branches = new Set(written.flatMap((update) => update.branches)).size;
    return latestBatch > batch || (written.length > 0 && (branches === 0 || branches >= trace.branches));
  });
}
