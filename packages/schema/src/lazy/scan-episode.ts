import { modernGeneration, needsAdapter } from "../adapters/chain.ts";
import type { RawObject } from "../exact/raw.ts";
import { type Episode, episodeSchema } from "../model/episode.ts";
import type { ParseResult } from "../parse-episode.ts";
import { scoresNeedOrder } from "../score-order.ts";
import { identityNeedsSpelling } from "../task-spelling.ts";
import { compile, type Hints } from "./compile.ts";
import { Cursor, SURPRISE, type Utf8Bytes } from "./cursor.ts";
import { type Decoder, finish } from "./decoder.ts";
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

/**
 * What `parseEpisode` gives with `exact: false`, several times sooner for a caller that reads little of it. Every value
 * is checked, but messages and token lists are decoded only when they are read, so `bytes` must not change while the
 * episode is in use. Episodes may share objects: do not change them.
 *
 * @param bytes - One record, known to be valid UTF-8.
 * @returns Undefined for a record that is invalid, needs an adapter or is unusual in any way. Give that to `parseEpisode`.
 */
export function scanEpisode(bytes: Utf8Bytes): Extract<ParseResult, { ok: true }> | undefined {
  decode ??= compile(episodeSchema, HINTS);
  const pass = { cursor: new Cursor(bytes), build: true, finishers: [] };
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
