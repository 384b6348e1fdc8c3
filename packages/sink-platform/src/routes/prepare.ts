import { setImmediate } from "node:timers/promises";
import type { Episode } from "@episodekit/schema";
import { mapStrings } from "@episodekit/schema/exact";
import { errorMessage } from "@episodekit/utils";

const SLICE_MS = 2;

export type Rejection = { readonly episodeId: string; readonly reason: string };

export function withoutImages(episode: Episode): Episode {
  return mapStrings(episode, (text) =>
    /^data:image\/[^,\s]*,/.test(text) ? `[inline image of ${text.length} bytes, dropped]` : text,
  );
}

/** Hands episodes to `add`, leaving the event loop free between them. Returns those for which it threw. */
export async function prepareEach(
  episodes: readonly Episode[],
  { dropImages, signal }: { readonly dropImages: boolean; readonly signal: AbortSignal },
  add: (episode: Episode) => void,
): Promise<Rejection[]> {
  const rejected: Rejection[] = [];
  let sliceEnd = 0;
  for (const episode of episodes) {
    if (performance.now() >= sliceEnd) {
      await setImmediate(undefined, { signal });
      sliceEnd = performance.now() + SLICE_MS;
    }
    try {
      add(dropImages ? withoutImages(episode) : episode);
    } catch (error) {
      rejected.push({ episodeId: episode.id, reason: errorMessage(error) });
    }
  }
  return rejected;
}

export function tooLarge(what: string, bytes: number, limit: number): RangeError {
  const mib = (size: number) => `${Number((size / 2 ** 20).toFixed(1))} MiB`;
  return new RangeError(
    `too large: ${what} is ${mib(bytes)}, and the limit is ${mib(limit)}. If it holds images, try dropImages=true`,
  );
}
