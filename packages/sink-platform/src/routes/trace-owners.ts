import { createHash } from "node:crypto";
import type { Stamped } from "./stamp.ts";

const REMEMBERED = 100_000;
/** Few, because the whole state is written with every batch. */
const SAVED = 1000;

const hashOf = (id: string, length: number) =>
  createHash("sha256").update(`${id}`).digest("base64url").slice(0, length);

/** The episode of each recent trace. Traces serves one trace for an id, so a second would replace the first. */
export class TraceOwners {
  readonly #owners: Map<string, string>;

  constructor(saved = "") {
    this.#owners = new Map(saved.split(" ").map((pair) => pair.split(":") as [string, string]));
    this.#owners.delete("");
  }

  /** Notes an episode's traces, unless another episode has the id of one. */
  register({ episodeId, traceIds }: Stamped): boolean {
    const episode = hashOf(episodeId, 5);
    const traces = traceIds.map((id) => hashOf(id, 11));
    if (traces.some((trace) => (this.#owners.get(trace) ?? episode) !== episode)) return false;
    for (const trace of traces) this.#owners.set(trace, episode);
    return true;
  }

  /** Forgets the oldest, and gives the newest for the sink's state. */
  toSave(): string {
    const newest: string[] = [];
    let left = this.#owners.size;
    for (const [trace, episode] of this.#owners) {
      if (left > REMEMBERED) this.#owners.delete(trace);
      if (left-- <= SAVED) newest.push(`${trace}:${episode}`);
    }
    return newest.join(" ");
  }
}
