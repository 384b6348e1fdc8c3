import type { Episode } from "@episodekit/schema";
import { digestEpisode, type EpisodeDigest } from "../digest/digest.ts";
import { fieldOf, isDataField, ownFieldNames } from "../fields.ts";

const MAX_SUGGESTIONS = 30;

/** Notices a task field, reward or metric that no episode has. It is most likely misspelt, and would match nothing. */
export class FieldCheck {
  #unseen: readonly string[];
  #episodes = 0;
  readonly #known = new Set<string>();
  readonly #noun: string;

  constructor(names: readonly string[], noun = "episode") {
    this.#noun = noun;
    this.#unseen = names.filter((name) => name.includes("."));
  }

  add(digest: EpisodeDigest): void {
    if (this.#unseen.length === 0) return;
    this.#episodes++;
    // One trace at a time, so that a judge's own rewards count too.
    const views = [digest, ...digest.traces.map((trace) => ({ ...digest, traces: [{ ...trace, dropped: null }] }))];
    this.#unseen = this.#unseen.filter((name) => views.every((view) => fieldOf(name).values(view).length === 0));
    if (this.#known.size < MAX_SUGGESTIONS) for (const name of ownFieldNames(digest)) this.#known.add(name);
  }

  addEpisode(episode: Episode): void {
    if (this.#unseen.length > 0) this.add(digestEpisode(episode, { fields: this.#unseen.filter(isDataField) }));
  }

  /** Names such a field, going by the episodes so far. */
  get problem(): string | undefined {
    const [name] = this.#unseen;
    if (name === undefined || this.#episodes === 0) return undefined;
    const others = [...this.#known].filter((known) => known !== name).slice(0, MAX_SUGGESTIONS);
    return `No ${this.#noun} has "${name}".${others.length > 0 ? ` Some have ${others.join(", ")}.` : ""}`;
  }
}
