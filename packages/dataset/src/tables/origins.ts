import type { EpisodeSignals } from "@episodekit/aggregates";
import { type Layout, numberAt, range, Tables } from "@episodekit/aggregates/tables";

const LAYOUT = {
  episodes: {
    generation: "text",
    nonFinite: "integer",
    /** Whether one of its ids was not written. */
    derived: "flag",
    /** If so, a hash that is equal for records of equal content. */
    likeness: "integer",
    /** A hash of its id or, if that is derived, of its record's bytes. */
    checksum: "integer",
    /** If its ids were written, what is equal for its copies. */
    signature: "number",
    /** Whether another row is the copy of it that counts. The snapshot sets this. */
    duplicate: "flag",
    /** What tells the launches of a job apart. */
    runId: "text",
    arrivalStep: "number",
    arrivalTime: "number",
    /** In a search, what stands around the first match. None if the episode does not match. */
    match: "text",
    /** The records that it was written as, and then those that added to it. */
    recordsStart: { rowOf: "records" },
    updatesStart: { rowOf: "records" },
    recordsEnd: { rowOf: "records" },
  },
  traces: { id: "string" },
  records: { file: "text", offset: "number", length: "integer", line: "number", plain: "flag", taskIndex: "number" },
  // These two have the rows of `episodes` and `traces` if signals were asked for.
  episodeSignals: { arrivalStep: "number", policyEnd: "number" },
  traceSignals: {
    characters: "integer",
    loops: "flag",
    garbled: "flag",
    answerHash: "number",
    entropy: "number",
    mismatch: "number",
    /** As JSON, or none. */
    tools: "text",
  },
} as const satisfies Layout;

const NONE = Number.NaN;

/** What is known of episodes besides their figures. Its `episodes` and `traces` have the rows of `EpisodeTables`. */
export class Origins extends Tables<typeof LAYOUT> {
  constructor() {
    super(LAYOUT);
  }

  addSignals({ arrivalStep, policyEnd, traces }: EpisodeSignals): void {
    const { episodeSignals, traceSignals } = this.columns;
    const row = this.addRow("episodeSignals");
    episodeSignals.arrivalStep[row] = arrivalStep ?? NONE;
    episodeSignals.policyEnd[row] = policyEnd ?? NONE;
    for (const trace of traces) {
      const at = this.addRow("traceSignals");
      traceSignals.characters[at] = trace.characters;
      traceSignals.loops[at] = Number(trace.loops);
      traceSignals.garbled[at] = Number(trace.garbled);
      traceSignals.answerHash[at] = trace.answerHash ?? NONE;
      traceSignals.entropy[at] = trace.entropy ?? NONE;
      traceSignals.mismatch[at] = trace.mismatch ?? NONE;
      traceSignals.tools[at] = this.code(trace.tools.length > 0 ? JSON.stringify(trace.tools) : null);
    }
  }

  /** The signals of the episode at a row, whose traces are those from `start` up to `end`. */
  signals(row: number, start: number | undefined, end: number | undefined): EpisodeSignals {
    const { episodeSignals, traceSignals } = this.columns;
    return {
      arrivalStep: numberAt(episodeSignals.arrivalStep, row),
      policyEnd: numberAt(episodeSignals.policyEnd, row),
      traces: range(start, end).map((at) => ({
        characters: traceSignals.characters[at] as number,
        loops: traceSignals.loops[at] === 1,
        garbled: traceSignals.garbled[at] === 1,
        answerHash: numberAt(traceSignals.answerHash, at),
        entropy: numberAt(traceSignals.entropy, at),
        tools: traceSignals.tools[at] ? JSON.parse(this.text(traceSignals.tools, at) as string) : [],
        mismatch: numberAt(traceSignals.mismatch, at),
      })),
    };
  }
}
