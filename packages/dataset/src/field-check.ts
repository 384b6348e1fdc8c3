import { digestEpisode, type EpisodeDigest } from "@episodekit/aggregates";
import { fieldOf, isDataField, ownFieldNames } from "@episodekit/aggregates/internal";
import type { Episode } from "@episodekit/schema";
import { UsageError } from "./usage-error.ts";

const MAX_SUGGESTIONS = 30;

/** Notices a task field, reward or metric that no episode has. It is most likely misspelt, and would match nothing. */
export class FieldCheck {
  #unseen: readonly string[];
  #episodes = 0;
  readonly #known = new Set<string>();

  constructor(names: readonly string[]) {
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
    return `No episode has "${name}".${others.length > 0 ? ` Some have ${others.join(", ")}.` : ""}`;
  }

  /** Throws a `UsageError` if there is such a field. */
  finish(): void {
    const { problem } = this;
    if (problem) throw new UsageError(problem);
  }
}
