import type { RecordContext } from "../adapters/adapter.ts";
import { adapt, modernGeneration, needsAdapter } from "../adapters/chain.ts";
import { episodeTask } from "../adapters/episode-task.ts";
import { networkAccess } from "../adapters/network-access.ts";
import { timingGeneration } from "../adapters/timing-generation.ts";
import { traceRun } from "../adapters/trace-run.ts";
import { traceVersion } from "../adapters/trace-version.ts";
import type { RawObject } from "../exact/raw.ts";
import { type Episode, episodeSchema } from "../model/episode.ts";
import { trace } from "../model/trace.ts";
import { normalize } from "../normalize/normalize.ts";
import { type ParseResult, parseRecord } from "../parse-episode.ts";
import { scoresNeedOrder } from "../score-order.ts";
import { compile } from "./compile.ts";
import { Cursor, isSurprise, type Utf8Bytes } from "./cursor.ts";
import { type Decoder, finish, type Pass, startPass } from "./decoder.ts";

const TOKEN_LISTS = [
  "token_ids",
  "mask",
  "is_content",
  "logprobs",
  "advantages",
  "reference_logprobs",
  "trainer_logprobs",
  "entropies",
  "loss_weights",
];

const REPEATED = new Set(["env", "task", "run", "verifiers", "config", "runtime", "tools", "sampling"]);

/** The adapters that read no spelling and no message, and so can run on what the lazy decoder gives. */
const ENVELOPE_ADAPTERS = new Set(
  [traceRun, networkAccess, traceVersion, timingGeneration, episodeTask].map(({ id }) => id),
);

type Accepted = Extract<ParseResult, { ok: true }>;

/** By whether they decode messages at once. */
const decoders = new Map<boolean, Decoder>();

function decoderFor(readsMessages: boolean): Decoder {
  let decode = decoders.get(readsMessages);
  if (!decode) {
    const deferred = new Set(readsMessages ? TOKEN_LISTS : ["message", ...TOKEN_LISTS]);
    // Up to verifiers 0.3.0 an episode had no task of its own.
    decode = compile(episodeSchema.partial({ task: true }), { deferred, repeated: REPEATED });
    decoders.set(readsMessages, decode);
  }
  return decode;
}

/** The lazy decoder gives up on a row or a bare trace only after a whole pass, and its neighbours are likely alike. */
let lastWasEnvelope = true;

/**
 * The episode of a record of any generation, for a caller that computes figures. It is what `parseEpisode` gives with
 * `exact: false`, except that an id that was not written is "" and is not derived. Every value is checked, but messages
 * and token lists may be decoded only when they are read, so `bytes` must not change while the episode is in use.
 * Episodes may share objects: do not change them.
 *
 * @param bytes - One record, known to be valid UTF-8.
 * @param readsMessages - Decodes messages at once, which is quicker for a caller that reads them all.
 */
export function scanEpisode(bytes: Utf8Bytes, context?: RecordContext, readsMessages = false): ParseResult {
  const decoded = lastWasEnvelope ? decodeLazily(bytes, context, readsMessages) : undefined;
  if (decoded) return decoded;
  const result = parseRecord(bytes.toString(), { context, exact: false, deriveIds: false });
  lastWasEnvelope = !result.ok || result.adapters.every((id) => ENVELOPE_ADAPTERS.has(id));
  return result;
}

/** Undefined for a record that is invalid, older than 0.3.0 or unusual in any way. */
export function decodeLazily(
  bytes: Utf8Bytes,
  context: RecordContext = {},
  readsMessages = false,
): Accepted | undefined {
  const pass = startPass(new Cursor(bytes));
  try {
    const record = decoderFor(readsMessages)(pass) as Episode & RawObject;
    if (!pass.cursor.isDone()) return undefined;
    const result = needsAdapter(record) ? upgraded(record, pass, context) : current(record, pass);
    return result && !scoresNeedOrder(result.episode) ? result : undefined;
  } catch (thrown) {
    if (isSurprise(thrown)) return undefined;
    throw thrown;
  }
}

function current(episode: Episode & RawObject, pass: Pass): Accepted | undefined {
  finish(pass);
  return episode.task && { ok: true, episode, generation: modernGeneration(episode), adapters: [] };
}

/** What the adapters leave of the decoded traces has been checked, so only what they made is normalized. */
function upgraded(decoded: Episode & RawObject, pass: Pass, context: RecordContext): Accepted | undefined {
  const { record, origin } = adapt(decoded, context);
  if (!origin.adapters.every((id) => ENVELOPE_ADAPTERS.has(id))) return undefined;
  finish(pass);
  const checked = new Set<unknown>();
  for (const members of decoded.traces as readonly object[] as readonly RawObject[]) {
    for (const key in members) if (typeof members[key] === "object" && key in trace.shape) checked.add(members[key]);
  }
  const { value, valid } = normalize(episodeSchema, record, { checked });
  return valid ? { ok: true, episode: value as Episode, ...origin } : undefined;
}
