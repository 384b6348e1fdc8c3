import { hasStatus } from "@episodekit/http";
import { type End, SinkError } from "@episodekit/sink";
import type { Upload } from "../upload.ts";

export interface RemoteRun {
  readonly id: string;
  readonly url: string;
}

/** How one kind of run is opened and closed. */
export interface Lifecycle {
  pageOf(id: string): string;
  create(signal: AbortSignal): Promise<RemoteRun>;
  /** Such as `RUNNING`. Throws an `HttpError` if the run is unknown, or this key may not ask. */
  status(id: string, signal: AbortSignal): Promise<string>;
  /** Safe to call again. */
  finish(id: string, end: End, signal: AbortSignal): Promise<void>;
}

/** Sends a create request. It is counted in the state first, so that a run whose reply was lost is looked for later. */
export async function trackCreate<T>(upload: Upload, send: () => Promise<T>): Promise<T> {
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

/** Ignores the failure of a read that this key, or this root, does not offer. */
export function ignoreUnreadable(error: unknown): undefined {
  if (!hasStatus(error, 400, 403, 404, 405)) throw error;
}

/** Ignores the 409 of a run that is closed already. */
export function ignoreClosed(error: unknown): undefined {
  if (!hasStatus(error, 409)) throw error;
}
