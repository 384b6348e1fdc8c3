import { patch, type RunInfo, stringifyExact } from "@episodekit/schema";
import { type MemberSpan, memberSpans, parseExact } from "@episodekit/schema/exact";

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

const OPEN_BRACE = 0x7b;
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
  // As Latin-1, each byte is one character.
  const text = line.toString("latin1");
  const runAmong = (members: readonly MemberSpan[], closingBrace: number): Slot =>
    members.findLast(({ key }) => key === "run") ?? { start: closingBrace, end: closingBrace };

  const members = memberSpans(text);
  const traces = members.findLast(({ key }) => key === "traces");
  const items = traces && text[traces.start] === "[" ? memberSpans(text, traces.start) : [];
  const ofTraces = items
    .filter(({ start }) => text[start] === "{")
    .map(({ start, end }) => runAmong(memberSpans(text, start), end - 1));
  return { ofEpisode: runAmong(members, text.lastIndexOf("}")), ofTraces };
}
