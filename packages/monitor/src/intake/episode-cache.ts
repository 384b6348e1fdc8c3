import type { Episode } from "@episodekit/schema";
import type { Position } from "../spool/contract.ts";

/** Counted in the bytes of their lines. As objects they take about five times that. */
const MAX_BYTES = 8 * 1024 * 1024;
const MAX_WEAKLY_KEPT = 1024;

/** The episodes logged last, so that a sink that keeps up need not parse what the caller had already parsed. */
export class EpisodeCache {
  readonly #kept = new Map<Position, { episode: Episode | WeakRef<Episode>; bytes: number }>();
  #bytes = 0;

  get(position: Position): Episode | undefined {
    const episode = this.#kept.get(position)?.episode;
    return episode instanceof WeakRef ? episode.deref() : episode;
  }

  /** Not an LRU: sinks need the oldest episodes first, so when the cache is full, newer ones are held only weakly. */
  add(position: Position, episode: Episode, bytes: number): void {
    if (this.#bytes + bytes <= MAX_BYTES) {
      this.#kept.set(position, { episode: freeze(episode), bytes });
      this.#bytes += bytes;
    } else if (this.#kept.size < MAX_WEAKLY_KEPT) {
      this.#kept.set(position, { episode: new WeakRef(freeze(episode)), bytes: 0 });
    }
  }

  forget(through: Position): void {
    for (const [position, { bytes }] of this.#kept) {
      if (position > through) return;
      this.#kept.delete(position);
      this.#bytes -= bytes;
    }
  }
}

/** Sinks share these, so none may change them. Only what redaction has copied is not frozen yet. */
function freeze<T>(value: T): T {
  if (Object.isFrozen(value)) return value;
  for (const member of Object.values(Object.freeze(value) as object)) freeze(member);
  return value;
}
