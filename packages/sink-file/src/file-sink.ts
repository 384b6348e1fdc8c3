import { appendFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { crc32 } from "node:zlib";
import {
  defineSink,
  type Json,
  type MetricsBatch,
  type OpenContext,
  type Sink,
  SinkError,
  type Writer,
} from "@episodekit/sink";
import * as z from "zod";
import { appendAt, changedByAnother, endsWith, sizeOf, takeBack } from "./append.ts";
import { writeConfigs } from "./configs.ts";
import { type Addition, additionOfMetrics, additionsOf, migrated, TRACES } from "./layout.ts";
import { freeSubfolder, stillOwns, takeFolder } from "./ownership.ts";
import { readState, type State } from "./state.ts";

export interface FileSinkOptions {
  /** The run's folder. It is made if it is missing, and must hold no other results. */
  readonly dir: string;
  /** Writes into a new folder inside `dir`, named after the run, so that many runs can share `dir`. */
  readonly subfolder: boolean;
  /** Writes records that the newest verifiers accepts, in place of exact copies, which it may refuse if they are old. */
  readonly migrate: boolean;
}

/** Writes a run in the folder layout of verifiers or, for a training run, of prime-rl. */
export const fileSink: Sink<FileSinkOptions, Json, Partial<FileSinkOptions> & Pick<FileSinkOptions, "dir">> =
  defineSink({
    name: "file",
    options: z.strictObject({
      dir: z.string("expected a folder, as in file,dir=out").min(1),
      subfolder: z.boolean().default(false),
      migrate: z.boolean().default(false),
    }),
    destination: ({ dir }) => ({ dir: resolve(dir) }),
    batching: { lingerMs: 100 },
    open: (context) => classified(open(context)),
  });

async function open(context: OpenContext<FileSinkOptions>): Promise<Writer> {
  const { run, options, save } = context;
  let state = await ownFolder(context);
  const { folder } = state;
  if (!state.last) {
    await writeConfigs(folder, run);
    // Python opens this file even for a run with no episodes.
    if (run.kind === "eval") await appendFile(join(folder, TRACES), "");
  }

  async function append(id: string, additions: readonly Addition[]): Promise<State> {
    let { last } = state;
    const checksum = additions.reduce((sum, { bytes }) => crc32(bytes, sum), 0);
    // The bytes differ if `migrate` or the redaction changed between two attempts.
    const sameBytes =
      last?.spans[0]?.length === additions[0]?.bytes.length && (last?.checksum ?? checksum) === checksum;
    if (last?.batch !== id || !sameBytes) {
      for (const span of last?.done === false ? last.spans : []) await takeBack(join(folder, span.file), span);
      const spans = [];
      for (const { file, bytes } of additions) {
        const start = await sizeOf(join(folder, file));
        const before = last?.done ? last.spans.find((span) => span.file === file) : undefined;
        if (before && start !== before.start + before.length) throw changedByAnother(join(folder, file));
        spans.push({ file, start, length: bytes.length });
      }
      last = { batch: id, done: false, checksum, spans };
      await save({ ...state, last });
      state = { ...state, last };
    }
    for (const [index, { file, bytes }] of additions.entries()) {
      await appendAt(join(folder, file), last.spans[index]?.start ?? 0, bytes);
    }
    state = { ...state, last: { ...last, done: true } };
    return state;
  }

  async function appendMetrics(rows: readonly MetricsBatch[]): Promise<State> {
    const { id, maybeDelivered } = rows.at(-1) as MetricsBatch;
    const addition = additionOfMetrics(rows);
    // Episodes may have come since the first attempt, so that the state no longer tells of it. No other rows have.
    const isForgotten = maybeDelivered && state.last?.spans[0]?.file !== addition.file;
    return isForgotten && (await endsWith(join(folder, addition.file), addition.bytes))
      ? state
      : append(id, [addition]);
  }
  const writeMetrics = async (rows: readonly MetricsBatch[]) => ({ state: await classified(appendMetrics(rows)) });

  return {
    async write(batch) {
      if (batch.type === "metrics") return writeMetrics([batch]);
      const additions = await additionsOf(options.migrate ? migrated(batch) : batch, run);
      return { state: await classified(append(batch.id, additions)) };
    },
    writeMetrics,
    finish: async () => ({ url: pathToFileURL(folder).href }),
  };
}

async function ownFolder({ run, options, state: saved, save }: OpenContext<FileSinkOptions>): Promise<State> {
  const dir = resolve(options.dir);
  const state = readState(saved);
  if (state?.last && dir !== state.folder && dir !== dirname(state.folder)) {
    // A folder that was moved takes its marker along.
    if (await stillOwns({ ...state, folder: dir })) return { ...state, folder: dir };
    throw new SinkError("fatal", `this run's earlier episodes are in ${state.folder}, not ${dir}. Give that as dir`);
  }
  if (state && [state.folder, dirname(state.folder)].includes(dir) && (await stillOwns(state))) return state;
  if (state?.last) {
    const lost = `${state.folder} no longer holds this run's earlier episodes`;
    throw new SinkError("fatal", `${lost}. Restore it, or give this sink a new id and push the run again`);
  }
  return takeFolder(options.subfolder ? freeSubfolder(dir, run.name) : dir, save);
}

const NEEDS_A_PERSON = ["EACCES", "EPERM", "EROFS", "ENOTDIR", "EISDIR", "EEXIST", "ENAMETOOLONG", "ELOOP"];

/** Anything else, such as a full disk, may pass, and is tried again. */
async function classified<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    if (!NEEDS_A_PERSON.includes(code)) throw cause;
    throw new SinkError("fatal", `${message}. Choose a dir that can be written to`, { cause });
  }
}
