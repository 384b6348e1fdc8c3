import { hash } from "node:crypto";
import { type DpoRow, type SftMessage, type SftRow, withNumberedCalls } from "@episodekit/samples";
import { stringifyExact } from "@episodekit/schema";
import { exactObject } from "@episodekit/schema/exact";
import { mapList } from "@episodekit/utils";
import type { ExportNote } from "../format.ts";
import { shapeOf } from "./shapes.ts";

/** A row of training data, ready to be written. */
export interface Line {
  readonly text: string;
  /** The row's `Shape` as JSON. Most rows have the same, and a string is quick to send and to compare. */
  readonly shape: string;
  /** Rows that teach the same thing have the same digest. */
  readonly digest: string;
  /** From 0 to 1, the same for every row of a task. It decides which side of a holdout the row is on. */
  readonly lot: number;
  /** What the row loses, which is told only if it is written. */
  readonly notes: readonly ExportNote[];
}

export interface LineOptions {
  /** The task's identity, if tasks are held out. */
  readonly task: string | null;
  /** Columns that say where the row came from. */
  readonly ids: readonly (readonly [string, unknown])[];
  /** True if Hugging Face `datasets` is to load the file. */
  readonly forDatasets: boolean;
  readonly notes: readonly ExportNote[];
}

const CONVERSATIONS = new Set(["messages", "prompt", "chosen", "rejected"]);

export function toLine(row: SftRow | DpoRow, { task, ids, forDatasets, ...options }: LineOptions): Line {
  const notes = [...options.notes];
  const mapConversations = (change: (messages: readonly SftMessage[]) => SftMessage[]) =>
    mapList(Object.entries(row), ([name, value]) => [name, CONVERSATIONS.has(name) ? change(value) : value] as const);
  const columns = mapConversations((messages) =>
    mapList(messages, (one) => (forDatasets ? loadable(one, notes) : one)),
  );
  // As text, a tool's schema keeps its numbers and its dates. TRL and prime-rl both parse it.
  const written = exactObject([
    ...mapList(
      columns,
      ([name, value]) => [name, name === "tools" && forDatasets ? stringifyExact(value) : value] as const,
    ),
    ...ids,
  ]);
  const text = stringifyExact(written);
  const hasIds = ids.length > 0 || text.includes('"tool_calls":');
  return {
    text,
    notes,
    shape: JSON.stringify(shapeOf(written)),
    digest: hash("sha256", hasIds ? stringifyExact(mapConversations(withNumberedCalls)) : text, "base64"),
    lot: task === null ? 0 : hash("sha256", task, "buffer").readUInt32BE() / 2 ** 32,
  };
}

/** Arguments with a number that `datasets` would change are written as JSON text, which it leaves alone. */
function loadable(message: SftMessage, notes: ExportNote[]): SftMessage {
  if (!message.tool_calls) return message;
  const calls = message.tool_calls.map((call) => {
    const json = stringifyExact(call.function.arguments);
    const tokens = json.match(/"[^"\\]*(?:\\.[^"\\]*)*"|\d[\d.eE+-]*/g) ?? [];
    if (tokens.every((token) => token.startsWith('"') || survivesLoading(token))) return call;
    notes.push("arguments-as-text");
    return { ...call, function: { ...call.function, arguments: json } };
  });
  return { ...message, tool_calls: calls };
}

/**
 * `datasets` passes messages through the JSON code of pandas. That refuses an integer past 64 bits, keeps 10 decimals,
 * and multiplies them by a power of ten, so that 0.3 becomes 0.30000000000000004.
 */
function survivesLoading(token: string): boolean {
  if (/^\d+$/.test(token)) return token.length <= 18;
  const [, whole, decimals = ""] = /^(\d{1,9})\.(\d{0,6}?)0*$/.exec(token) ?? [];
  return Number(whole) + Number(decimals) * Number(`1e-${decimals.length}`) === Number(token);
}
