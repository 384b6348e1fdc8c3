import { patch, type RunInfo, stringifyExact } from "@episodekit/schema";
import { type MemberSpan, memberSpans, parseExact } from "@episodekit/schema/exact";

export interface Stamped {
  /** The new line, mostly as views of the old one. */
  readonly pieces: readonly Buffer[];
  readonly episodeId: string;
  readonly traceIds: readonly string[];
}

/** An episode or a trace in a line. The range is that of its `run`, or else the empty one before its closing brace. */
interface Slot extends Pick<MemberSpan, "start" | "end"> {
  readonly id: string;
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
    const own = line.toString("utf8", start, end);
    if (!own.startsWith("{")) return undefined;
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
    return { pieces, episodeId: ofEpisode.id, traceIds: ofTraces.map(({ id }) => id) };
  };
}

function findSlots(line: Buffer): { ofEpisode: Slot; ofTraces: readonly Slot[] } {
  // In Latin-1 a character is a byte, so the text's indexes are the line's.
  const text = line.toString("latin1");
  // Of two equal keys the last one counts, as in every parser.
  const named = (members: readonly MemberSpan[], name: string) => members.findLast(({ key }) => key === name);

  function slotOf(members: readonly MemberSpan[], closing: number): Slot {
    const { start, end } = named(members, "run") ?? { start: closing, end: closing };
    const id = named(members, "id");
    return { start, end, id: id ? JSON.parse(line.toString("utf8", id.start, id.end)) : "" };
  }

  const members = memberSpans(text, text.indexOf("{"));
  const list = named(members, "traces");
  const traces = list && text[list.start] === "[" ? memberSpans(text, list.start) : [];
  const ofTraces = traces
    .filter(({ start }) => text[start] === "{")
    .map(({ start, end }) => slotOf(memberSpans(text, start), end - 1));
  return { ofEpisode: slotOf(members, text.lastIndexOf("}")), ofTraces };
}
