import type { Episode } from "@episodekit/schema";
import { digestEpisode, type EpisodeContext, type EpisodeDigest, withContext } from "../digest/digest.ts";
import { isTextField } from "../digest/texts.ts";
import { fieldOf, isDataField } from "../fields.ts";
import { range } from "../tables/episode-tables.ts";
import { type Selection, selectOne } from "../tables/selection.ts";

const MAX_SUGGESTIONS = 30;
const MAX_EPISODES_FOR_SUGGESTIONS = 1000;

/** Notices a task field, reward or metric that no episode has. It is most likely misspelt, and would match nothing. */
export class FieldCheck {
  #unseen: readonly string[];
  #episodes = 0;
  readonly #known = new Set<string>();
  readonly #noun: string;

  constructor(names: readonly string[], noun = "episode") {
    this.#noun = noun;
    this.#unseen = names.filter((name) => name.includes(".") && !isTextField(name));
  }

  add(selection: Selection): this {
    this.#unseen = this.#unseen.filter((name) => !anyHas(selection, name));
    if (this.#unseen.length === 0) return this;
    for (const row of selection.rows.slice(0, Math.max(0, MAX_EPISODES_FOR_SUGGESTIONS - this.#episodes))) {
      if (this.#known.size >= MAX_SUGGESTIONS) break;
      for (const name of ownFieldNames(selection.tables.digest(row))) this.#known.add(name);
    }
    this.#episodes += selection.rows.length;
    return this;
  }

  addEpisode(episode: Episode, context?: EpisodeContext): void {
    if (this.#unseen.length === 0) return;
    this.add(selectOne(withContext(digestEpisode(episode, { fields: this.#unseen.filter(isDataField) }), context)));
  }

  /** Names such a field, going by the episodes so far. */
  get problem(): string | undefined {
    const [name] = this.#unseen;
    if (name === undefined || this.#episodes === 0) return undefined;
    const others = [...this.#known].filter((known) => known !== name).slice(0, MAX_SUGGESTIONS);
    if (isLabel(name) && !others.some(isLabel)) {
      return `No ${this.#noun} has "${name}". Give --labels a file with that column, whose episode_id are the whole ids of these episodes.`;
    }
    return `No ${this.#noun} has "${name}".${others.length > 0 ? ` Some have ${others.join(", ")}.` : ""}`;
  }
}

const isLabel = (name: string) => name.startsWith("labels.");

/** A reward or metric counts on any trace, also on a judge's or a dropped one. */
function anyHas(selection: Selection, name: string): boolean {
  const { tables } = selection;
  const { traces, values } = tables.columns;
  const [, kind, member] = /^(rewards|metrics)\.(.+)$/s.exec(name) ?? [];
  if (!kind) {
    const field = fieldOf(name);
    return selection.rows.some((row) => field.values(selection, row).length > 0);
  }
  const [start, end] =
    kind === "rewards" ? [traces.scoresStart, traces.metricsStart] : [traces.metricsStart, traces.valuesEnd];
  return selection.traces.some((trace) =>
    range(start[trace], end[trace]).some((at) => tables.text(values.name, at) === member),
  );
}

/** The names of the task fields, rewards and metrics that a digest has. */
export function ownFieldNames({ fields, traces }: EpisodeDigest): string[] {
  return [
    ...fields.flatMap(([name, value]) => (name === "task.info" || String(value) === "" ? [] : name)),
    ...traces.flatMap(({ scores }) => scores.map(([name]) => `rewards.${name}`)),
    ...traces.flatMap(({ metrics }) => metrics.map(([name]) => `metrics.${name}`)),
  ];
}
