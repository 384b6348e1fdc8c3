import type { RecordContext } from "../adapters/adapter.ts";
import { modernGeneration, needsAdapter } from "../adapters/chain.ts";
import type { RawObject } from "../exact/raw.ts";
import { type Episode, episodeSchema } from "../model/episode.ts";
import { type ParseResult, parseRecord } from "../parse-episode.ts";
import { scoresNeedOrder } from "../score-order.ts";
import { identityNeedsSpelling } from "../task-spelling.ts";
import { compile, type Hints } from "./compile.ts";
import { Cursor, SURPRISE, type Utf8Bytes } from "./cursor.ts";
import { type Decoder, finish, startPass } from "./decoder.ts";
import { readTaskExactly } from "./exact-task.ts";

const HINTS: Hints = {
  deferred: new Set([
    "message",
    "token_ids",
    "mask",
    "is_content",
    "logprobs",
    "advantages",
    "reference_logprobs",
    "trainer_logprobs",
    "entropies",
    "loss_weights",
  ]),
  repeated: new Set(["env", "task", "run", "verifiers", "config", "runtime", "tools", "sampling"]),
};

let decode: Decoder | undefined;

/** The lazy decoder gives up on an older record only after a whole pass, and its neighbours are likely older too. */
let lastWasOlder = false;

/**
 * The episode of a record of any generation, for a caller that computes figures. It is what `parseEpisode` gives with
 * `exact: false`, except that an id that was not written is "" and is not derived. Every value is checked, but messages
 * and token lists may be decoded only when they are read, so `bytes` must not change while the episode is in use.
 * Episodes may share objects: do not change them.
 *
 * @param bytes - One record, known to be valid UTF-8.
 */
export function scanEpisode(bytes: Utf8Bytes, context?: RecordContext): ParseResult {
  const result =
    (lastWasOlder ? undefined : decodeLazily(bytes)) ??
    parseRecord(bytes.toString(), { context, exact: false, deriveIds: false });
  lastWasOlder = result.ok && result.adapters.length > 0;
  return result;
}

/** Undefined for a record that is invalid, needs an adapter or is unusual in any way. */
export function decodeLazily(bytes: Utf8Bytes): Extract<ParseResult, { ok: true }> | undefined {
  decode ??= compile(episodeSchema, HINTS);
  const pass = startPass(new Cursor(bytes));
  try {
    const episode = decode(pass) as Episode & RawObject;
    if (!pass.cursor.isDone() || needsAdapter(episode)) return undefined;
    finish(pass);
    if (scoresNeedOrder(episode)) return undefined;
    if (identityNeedsSpelling(episode.task)) Object.assign(episode, { task: readTaskExactly(bytes) });
    return { ok: true, episode, generation: modernGeneration(episode), adapters: [] };
  } catch (thrown) {
    if (thrown === SURPRISE || thrown instanceof RangeError) return undefined;
    throw thrown;
  }
}
