import { SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import type { Lines, Position } from "../spool/contract.ts";
import type { Preparer } from "./preparer.ts";

/**
 * Gives a function that redacts the lines up to a position by this monitor's settings. An earlier process spooled
 * those, and it may have known fewer secrets, or none.
 */
export function redactAgain(preparer: Preparer, through: Position): (lines: Lines) => Promise<Lines> {
  const counted = new Set<Position>();
  return async ({ records, jsonl }) => {
    const { redactor } = preparer;
    const earlier = records.filter(({ position }) => position <= through);
    if (!redactor || earlier.length === 0) return { records, jsonl };
    let end = 0;
    const lines = records.map(({ bytes }) => {
      end += bytes;
      return jsonl.subarray(end - bytes, end);
    });
    // A hook that replaces names by their hashes must not run on its own output.
    const skipHook = earlier.map(({ hook }) => hook === redactor.hookId);
    const outcomes = await preparer.prepare(lines.slice(0, earlier.length), { skipHook });
    for (const [index, outcome] of outcomes.entries()) {
      if ("error" in outcome) throw new SinkError("rejected", `it cannot be redacted: ${errorMessage(outcome.error)}`);
      lines[index] = outcome.line;
      const position = earlier[index]?.position ?? 0;
      if (!outcome.replaced || counted.has(position)) continue;
      counted.add(position);
      preparer.count(outcome);
    }
    return {
      records: records.map((record, index) => ({ ...record, bytes: lines[index]?.length ?? 0 })),
      // `Buffer.concat` may use memory that other buffers share, which a sink could then read or transfer.
      jsonl: new Uint8Array(Buffer.concat(lines)),
    };
  };
}
