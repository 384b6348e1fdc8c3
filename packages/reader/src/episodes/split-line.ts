import { isRecord } from "@episodekit/utils";
import { Framer } from "../framing/frames.ts";
import type { RawRecord } from "../records.ts";
import { tryParse } from "../values.ts";

/** The pieces of a line that is not valid JSON because a line end is missing from it. Undefined for any other damage. */
export function splitLine(record: RawRecord): RawRecord[] | undefined {
  return record.fault ? undefined : (wholeRecords(record) ?? afterTornRecord(record));
}

/** `cat` makes such a line of files that lack their last line end. */
function wholeRecords(record: RawRecord): RawRecord[] | undefined {
  const framer = new Framer({ maxRecordBytes: record.bytes.length, start: record, thorough: true });
  const frames = [...framer.push(record.bytes), ...framer.end()];
  if (frames.length < 2 || !frames.every((frame) => isRecord(tryParse(frame.bytes)))) return undefined;
  return frames.map(({ bytes, offset }) => ({ ...record, bytes, offset }));
}

/** An object's first key and, after a plain first value, its second. */
const OPENING = /\{(?= ?"(\w+)": ?(?:(?:"[^"]{0,200}"|[\w.+-]{1,40}), ?"(\w+)":)?)/g;
/** A record that is torn within so many bytes may not show even its first key. */
const FIRST_KEY_BYTES = 40;
const MAX_TRIES = 16;

/**
 * A writer that was killed within a record, and started again, appends its next record to the torn one. That record
 * opens with the same keys, which tells it from an object inside a record that merely ends early.
 */
function afterTornRecord(record: RawRecord): RawRecord[] | undefined {
  const { bytes, offset } = record;
  if (bytes.toString("latin1", 0, 1) !== "{") return undefined;
  let torn: RegExpExecArray | undefined;
  let tries = 0;
  for (const opening of bytes.toString("latin1").matchAll(OPENING)) {
    const { index, 1: first, 2: second } = opening;
    if (index === 0) torn = opening;
    const isAlike = torn ? first === torn[1] && (torn[2] ?? second) === second : index < FIRST_KEY_BYTES;
    if (index === 0 || !isAlike) continue;
    if (++tries > MAX_TRIES) break;
    if (!isRecord(tryParse(bytes.subarray(index)))) continue;
    return [
      { ...record, bytes: bytes.subarray(0, index), last: false, fault: TORN },
      { ...record, bytes: bytes.subarray(index), offset: offset + index },
    ];
  }
  return undefined;
}

const TORN = "cut short: its writer stopped here, and began the next record on the same line";
