import { type End, SinkError } from "@episodekit/sink";
import { refusedWith } from "../http.ts";
import type { Upload } from "../upload.ts";

export interface RemoteRun {
  readonly id: string;
  readonly url: string;
}

/** How one kind of run is opened and closed. */
export interface Lifecycle {
  pageOf(id: string): string;
  create(signal: AbortSignal): Promise<RemoteRun>;
  /** Such as `RUNNING`. Throws a `Refusal` if the run is unknown, or this key may not ask. */
  status(id: string, signal: AbortSignal): Promise<string>;
  /** Safe to call again. */
  finish(id: string, end: End, signal: AbortSignal): Promise<void>;
}

/** Sends a create request, which is on record as doubtful for as long as it may have made a run that we cannot name. */
export async function createOnRecord<T>(upload: Upload, send: () => Promise<T>): Promise<T> {
  const { doubtfulCreates } = upload.state;
  await upload.save({ doubtfulCreates: doubtfulCreates + 1 });
  try {
    return await send();
  } catch (error) {
    if (error instanceof SinkError && error.kind !== "ambiguous") await upload.save({ doubtfulCreates });
    throw error;
  }
}

export const isOpenStatus = (status: string) => /^(pending|queued|running)$/i.test(status);

/** What we write into the config of a run that we create: how to find it again, and which run it continues. */
export const ownMetadata = ({ state: { marker, continues } }: Upload) => ({ marker, continues });

export const isOurs = ({ state }: Upload, config: Readonly<Record<string, unknown>> | null | undefined) =>
  Object(config?.episodekit).marker === state.marker;

/** Swallows the refusal of a read that this key, or this root, does not offer. */
export function unlessUnreadable(error: unknown): undefined {
  if (!refusedWith(error, 400, 403, 404, 405)) throw error;
}

/** Swallows the 409 of a run that is closed already, which is all that we wanted. */
export function unlessClosed(error: unknown): undefined {
  if (!refusedWith(error, 409)) throw error;
}
