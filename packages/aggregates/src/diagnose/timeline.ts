import { entry } from "../stats/maps.ts";
import type { Observation } from "./observation.ts";
import type { Steps } from "./report.ts";
import { type AtStep, type Sample, Series, sumsOfStep } from "./statistics/series.ts";
import { isWithin } from "./steps.ts";

/** Something that is worked out from one step's episodes, and kept until that step gains another. */
export interface Summary<Value> {
  readonly name: string;
  /** Whatever else the value depends on. A new variant replaces the kept values. */
  readonly variant?: string | number;
  readonly read: (episodes: readonly Observation[]) => Value;
}

interface Batch {
  readonly episodes: Observation[];
  summaries?: Map<string, { readonly variant: unknown; readonly value: unknown }> | undefined;
}

/** Episodes by their step. Asking again after a step has been added reads only that step's episodes. */
export class Timeline {
  readonly #batches = new Map<number | null, Batch>();

  get hasSteps(): boolean {
    return this.#batches.size > Number(this.#batches.has(null));
  }

  add(step: number | null, episode: Observation): void {
    const batch = entry(this.#batches, step, (): Batch => ({ episodes: [] }));
    batch.episodes.push(episode);
    batch.summaries = undefined;
  }

  /** The episodes of some steps that pass a test, in the order of their steps. */
  select(steps: Steps | null, test: (episode: Observation) => boolean = () => true): Observation[] {
    const found: Observation[] = [];
    for (const [, { episodes }] of this.#within(steps)) for (const one of episodes) if (test(one)) found.push(one);
    return found;
  }

  summarise<Value>({ name, variant, read }: Summary<Value>, steps: Steps | null = null): AtStep<Value>[] {
    return this.#within(steps).map(([step, batch]) => {
      batch.summaries ??= new Map();
      let kept = batch.summaries.get(name);
      if (!kept || kept.variant !== variant) {
        kept = { variant, value: read(batch.episodes) };
        batch.summaries.set(name, kept);
      }
      return { step, value: kept.value as Value };
    });
  }

  series(samples: Summary<readonly Sample[]>): Series {
    return new Series(this.summarise({ ...samples, read: (episodes) => sumsOfStep(samples.read(episodes)) }));
  }

  #within(steps: Steps | null) {
    return [...this.#batches].filter(([step]) => isWithin(step, steps)).sort(([a], [b]) => (a ?? -1) - (b ?? -1));
  }
}
