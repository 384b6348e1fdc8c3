import type { Episode } from "@episodekit/schema";
import type { Position } from "../spool/contract.ts";

/** Counted in the bytes of their lines. As objects they take a few times that. */
const MAX_BYTES = 16 * 1024 * 1024;

/** The episodes logged last, so that a sink that keeps up need not parse what the caller had already parsed. */
export class RecentEpisodes {
  readonly #kept = new Map<Position, { episode: Episode; bytes: number }>();
  #bytes = 0;

  get(position: Position): Episode | undefined {
    return this.#kept.get(position)?.episode;
  }

  /** When full it keeps the older ones, which are needed first. */
  add(position: Position, episode: Episode, bytes: number): void {
    if (this.#bytes + bytes > MAX_BYTES) return;
    this.#kept.set(position, { episode: freeze(episode), bytes });
    this.#bytes += bytes;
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
