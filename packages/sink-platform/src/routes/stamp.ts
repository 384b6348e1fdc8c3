import { patch, type RunInfo, stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { OPEN_BRACE, OPEN_BRACKET, skipValue, walkArray, walkObject } from "../json-walk.ts";

/** Where an object's `run` is, or else the empty range before its closing brace. */
interface Slot {
  readonly start: number;
  readonly end: number;
}

export interface Stamped {
  /** The new line, mostly as views of the old one. */
  readonly pieces: readonly Buffer[];
  readonly traces: number;
}

const NEW_MEMBER = Buffer.from(',"run":');

/**
 * Traces finds a run by the `run.id` of each trace, so the Platform's id goes there too, as in `stamp_run`. It is
 * spliced into the episode's line: parsing that and writing it again would cost more than the rest of an upload.
 */
export function stamper(remote: RunInfo): (line: Buffer) => Stamped {
  const bare = Buffer.from(stringifyExact(remote));
  // Neighbours nearly always have the same run.
  let last = { own: "", stamped: bare };

  function stampedRun(line: Buffer, { start, end }: Slot): Buffer | undefined {
    if (line[start] !== OPEN_BRACE) return undefined;
    const own = line.toString("utf8", start, end);
    if (own !== last.own)
      last = { own, stamped: Buffer.from(stringifyExact(patch(parseExact(own) as RunInfo, remote))) };
    return last.stamped;
  }

  return (line) => {
    const { ofEpisode, ofTraces } = findSlots(line);
    const inherited = stampedRun(line, ofEpisode) ?? bare;
    const pieces: Buffer[] = [];
    let copied = 0;
    for (const slot of [ofEpisode, ...ofTraces].sort((a, b) => a.start - b.start)) {
      pieces.push(line.subarray(copied, slot.start));
      if (slot.start === slot.end) pieces.push(NEW_MEMBER);
      pieces.push(slot === ofEpisode ? inherited : (stampedRun(line, slot) ?? inherited));
      copied = slot.end;
    }
    pieces.push(line.subarray(copied));
    return { pieces, traces: ofTraces.length };
  };
}

/** Of two equal keys the last one counts, as in every parser. */
function findSlots(line: Buffer): { ofEpisode: Slot; ofTraces: readonly Slot[] } {
  let ofTraces: Slot[] = [];

  function walk(start: number, ...others: [string, (start: number) => number][]) {
    let slot: Slot | undefined;
    const run = (at: number) => {
      slot = { start: at, end: skipValue(line, at) };
      return slot.end;
    };
    const end = walkObject(line, start, [["run", run], ...others]);
    return { slot: slot ?? { start: end - 1, end: end - 1 }, end };
  }

  function traces(start: number): number {
    ofTraces = [];
    if (line[start] !== OPEN_BRACKET) return skipValue(line, start);
    return walkArray(line, start, (at) => {
      if (line[at] !== OPEN_BRACE) return skipValue(line, at);
      const { slot, end } = walk(at);
      ofTraces.push(slot);
      return end;
    });
  }

  return { ofEpisode: walk(0, ["traces", traces]).slot, ofTraces };
}
