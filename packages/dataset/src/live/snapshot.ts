import { isDeepStrictEqual } from "node:util";
import type { EpisodeDigest } from "@episodekit/aggregates";
import { describeProblem } from "@episodekit/schema";
import type { Digested } from "../questions/digest-job.ts";
import { Block, type Entry } from "../scan/block.ts";
import { UsageError } from "../usage-error.ts";

const MAX_PROBLEMS = 20;

/** What is known of an episode without reading it again. */
export interface LiveEntry extends Pick<Entry<Digested>, "line" | "location"> {
  /** What a link calls the episode: its id, with a suffix if an earlier one has that id too. */
  readonly ref: string;
  readonly file: string;
  readonly digest: EpisodeDigest;
  readonly reply: string;
  readonly match: string | null;
}

/** The values that filters can choose from, and the task fields that some digest left out for their size. */
const emptyFacets = () => ({
  agents: new Set<string>(),
  envs: new Set<string>(),
  kinds: new Set<string>(),
  omittedFields: new Set<string>(),
});

/** A block, kept compressed, with what is needed of it at all times. */
function summarize(block: Block<Digested>) {
  const part = { file: block.file, bytes: block.bytes, ids: [] as string[], problems: [] as string[] };
  const [facets, counts] = [emptyFacets(), { rejected: 0, nonFinite: 0, withStep: 0 }];
  for (const item of block.items) {
    if (item.type === "problem") {
      if (counts.rejected++ < MAX_PROBLEMS) part.problems.push(`${item.file}:${item.line}: ${describeProblem(item)}`);
      continue;
    }
    part.ids.push(item.location[0]);
    counts.nonFinite += item.nonFinite;
    const { digest } = item.value;
    if (!digest) continue;
    if (digest.step !== null) counts.withStep++;
    facets.envs.add(digest.env);
    facets.kinds.add(digest.kind);
    for (const { agent } of digest.traces) facets.agents.add(agent);
    for (const [name, value] of digest.fields ?? []) if (value === null) facets.omittedFields.add(name);
  }
  return { ...part, facets, counts };
}

type Part = ReturnType<typeof summarize>;

const entriesOf = ({ file, bytes }: Part) =>
  new Block<Digested>(file, { bytes }).items.filter((item) => item.type === "episode");

/** The digests of a run as one scan found them. An episode's position is its place in that scan, from 0. */
export class Snapshot {
  readonly facets = emptyFacets();
  readonly counts = { episodes: 0, rejected: 0, nonFinite: 0, withStep: 0 };
  /** The first few, as `file:line: cause`. */
  readonly problems: string[] = [];
  complete = false;
  /** Shared by snapshots of which the later only has more episodes at its end. */
  lineage: object = {};

  readonly #parts: Part[] = [];
  /** The position at which each part starts. */
  readonly #starts: number[] = [];
  readonly #positions = new Map<string, number>();
  #mappedParts = 0;
  #decoded: { index: number; entries: Entry<Digested>[] } | undefined;

  /** A block that `previous` has at the same place is not decoded again. */
  add(block: Block<Digested>, previous?: Snapshot): void {
    const known = previous ? previous.#parts[this.#parts.length] : undefined;
    const part =
      known?.file === block.file && Buffer.compare(known.bytes, block.bytes) === 0 ? known : summarize(block);
    this.#parts.push(part);
    this.#starts.push(this.counts.episodes);
    this.counts.episodes += part.ids.length;
    for (const name of ["rejected", "nonFinite", "withStep"] as const) this.counts[name] += part.counts[name];
    this.problems.push(...part.problems.slice(0, MAX_PROBLEMS - this.problems.length));
    for (const name of ["agents", "envs", "kinds", "omittedFields"] as const) {
      for (const value of part.facets[name]) this.facets[name].add(value);
    }
  }

  /** Whether it starts with exactly the episodes of `previous`. */
  continues(previous: Snapshot): boolean {
    if (this.counts.episodes < previous.counts.episodes) return false;
    const changed = previous.#parts.findIndex((part, index) => part !== this.#parts[index]);
    for (let at = previous.#starts[changed] ?? Number.POSITIVE_INFINITY; at < previous.counts.episodes; at++) {
      if (!isDeepStrictEqual(this.#entry(at), previous.#entry(at))) return false;
    }
    return true;
  }

  /** The entries from a position to the end of its block. */
  blockFrom(position: number): Entry<Digested>[] {
    const index = this.#partAt(position);
    return entriesOf(this.#parts[index] as Part).slice(position - (this.#starts[index] as number));
  }

  at(position: number): LiveEntry {
    const { file, entry } = this.#entry(position);
    const { line, location, value } = entry;
    const [id] = location;
    const ref = this.positionOf(id) === position ? id : repeatedRef(id, position);
    return {
      ref,
      file,
      line,
      location,
      digest: value.digest as EpisodeDigest,
      reply: value.reply,
      match: value.match ?? null,
    };
  }

  /** -1 if no episode has this `ref`. */
  positionOf(ref: string): number {
    for (; this.#mappedParts < this.#parts.length; this.#mappedParts++) {
      let position = this.#starts[this.#mappedParts] as number;
      for (const id of (this.#parts[this.#mappedParts] as Part).ids) {
        this.#positions.set(this.#positions.has(id) ? repeatedRef(id, position) : id, position++);
      }
    }
    return this.#positions.get(ref) ?? -1;
  }

  /** The episode with this `ref`, or whose id starts so. Throws a `UsageError` if several ids do. */
  find(ref: string): LiveEntry | undefined {
    const exact = this.positionOf(ref);
    if (exact >= 0) return this.at(exact);
    // An episode that is still to be read may have this very id.
    if (!this.complete && ref.length < 12) return undefined;
    const [id, rival] = new Set(this.#parts.flatMap(({ ids }) => ids.filter((whole) => whole.startsWith(ref))));
    if (rival !== undefined) throw new UsageError(`Several episodes match ${ref}, such as ${id} and ${rival}.`);
    return id === undefined ? undefined : this.at(this.positionOf(id));
  }

  #partAt(position: number): number {
    const last = this.#decoded?.index ?? 0;
    const holds = (start = 0, index: number) =>
      start <= position && position < (this.#starts[index + 1] ?? this.counts.episodes);
    return holds(this.#starts[last], last) ? last : this.#starts.findIndex(holds);
  }

  #entry(position: number): { file: string; entry: Entry<Digested> } {
    const index = this.#partAt(position);
    const part = this.#parts[index] as Part;
    if (this.#decoded?.index !== index) this.#decoded = { index, entries: entriesOf(part) };
    return {
      file: part.file,
      entry: this.#decoded.entries[position - (this.#starts[index] as number)] as Entry<Digested>,
    };
  }
}

const repeatedRef = (id: string, position: number) => `${id}~${position + 1}`;
