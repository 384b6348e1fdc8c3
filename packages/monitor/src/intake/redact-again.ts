import { SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import type { EpisodeRecord, Lines, Position } from "../spool/contract.ts";
import type { Preparer } from "./preparer.ts";

/**
 * Gives a function that redacts the lines up to a position by this monitor's settings. An earlier process spooled
 * those, and it may have known fewer secrets, or none.
 */
export function redactAgain(preparer: Preparer, through: Position): (lines: Lines) => Promise<Lines> {
  const counted = new Set<Position>();

  async function redactLine(record: EpisodeRecord, line: Uint8Array): Promise<Uint8Array> {
    if (record.position > through) return line;
    // A hook that replaces names by hashes must not run on its own output.
    const skipHook = record.hook === preparer.redactor?.hookId;
    const [outcome = { error: "no outcome" }] = await preparer.prepare([new Uint8Array(line)], { skipHook });
    if ("error" in outcome) throw new SinkError("rejected", `it cannot be redacted: ${errorMessage(outcome.error)}`);
    if (outcome.replaced && !counted.has(record.position)) {
      counted.add(record.position);
      preparer.count(outcome);
    }
    return outcome.line;
  }

  return async (lines) => {
    const { records, jsonl } = lines;
    if (!preparer.redactor || records.every(({ position }) => position > through)) return lines;
    let end = 0;
    const redacted = await Promise.all(
      records.map((record) => {
        end += record.bytes;
        return redactLine(record, jsonl.subarray(end - record.bytes, end));
      }),
    );
    return {
      records: records.map((record, index) => ({ ...record, bytes: redacted[index]?.length ?? 0 })),
      // `Buffer.concat` may use memory that it shares with other buffers, which a sink could then read or transfer.
      jsonl: new Uint8Array(Buffer.concat(redacted)),
    };
  };
}
