import { entry } from "../stats/maps.ts";
import { Series, sumsOfStep } from "./statistics/series.ts";

/** A row of `metrics.jsonl`. A reader's `MetricsItem` is one. */
export interface MetricsRow {
  readonly step?: number | null | undefined;
  readonly producer?: string | undefined;
  readonly values: Readonly<Record<string, number>>;
  /** The names that were written as NaN or Infinity. */
  readonly nonFinite?: readonly string[] | undefined;
}

/** prime-rl's names for each quantity, the newest first. */
const NAMES = {
  gradientNorm: ["optim/grad_norm"],
  learningRate: ["optim/lr"],
  loss: ["loss/mean"],
  entropy: ["entropy/all/mean", "entropy/mean"],
  mismatch: ["mismatch_kl/all/mean", "mismatch_kl/mean"],
} as const;

export type Quantity = keyof typeof NAMES;
export type LoggedValue = readonly [step: number, value: number];

const QUANTITIES = Object.keys(NAMES) as Quantity[];

/** The few quantities that a diagnosis reads of what a trainer logs. */
export class TrainerLog {
  /** In the order of the steps. A value that was not finite is NaN. */
  readonly #steps: { readonly step: number; readonly values: Partial<Record<Quantity, number>> }[] = [];
  readonly #names = new Map<Quantity, string>();
  /** The quantities that have come in one row with each. */
  readonly #rowMates = new Map<Quantity, Set<Quantity>>();

  /** The quantities of a row. The sampler's rows have no step, and the orchestrator may use the trainer's names. */
  static read({ step, producer, values, nonFinite }: MetricsRow) {
    if (step == null || (producer !== undefined && !producer.includes("train"))) return [];
    return QUANTITIES.flatMap((quantity) => {
      const name = NAMES[quantity].find((one) => values[one] !== undefined || nonFinite?.includes(one));
      const value = name === undefined ? undefined : values[name];
      return name === undefined
        ? []
        : { step, quantity, name, value: Number.isFinite(value) ? Number(value) : Number.NaN };
    });
  }

  add(row: ReturnType<typeof TrainerLog.read>): void {
    for (const { step, quantity, name, value } of row) {
      // A step that is logged again follows a resume, which abandoned the steps from there on.
      while ((this.#steps.at(-1)?.step ?? step) > step) this.#steps.pop();
      if (this.#steps.at(-1)?.step !== step) this.#steps.push({ step, values: {} });
      Object.assign(this.#steps.at(-1)?.values ?? {}, { [quantity]: value });
      this.#names.set(quantity, name);
      for (const mate of row) entry(this.#rowMates, quantity, () => new Set()).add(mate.quantity);
    }
  }

  nameOf(quantity: Quantity): string {
    return this.#names.get(quantity) ?? NAMES[quantity][0];
  }

  finite(quantity: Quantity): LoggedValue[] {
    return this.#steps.flatMap(({ step, values: { [quantity]: value = Number.NaN } }) =>
      Number.isNaN(value) ? [] : [[step, value] as const],
    );
  }

  series(quantity: Quantity): Series {
    return new Series(
      this.finite(quantity).map(([step, total]) => ({ step, value: sumsOfStep([{ cluster: 0, total, of: 1 }]) })),
    );
  }

  /**
   * The steps at which a quantity was not finite. prime-rl leaves such a value out of its row, so these include the
   * steps that lack one which had been logged at every step. The last step's row may be yet to come.
   */
  notFinite(quantity: Quantity): number[] {
    const regular = [0, 1].every((at) => this.#steps[at]?.values[quantity] !== undefined);
    const mates = [...(this.#rowMates.get(quantity) ?? [])];
    return this.#steps.flatMap(({ step, values }, at) => {
      const written = at < this.#steps.length - 1 || mates.some((mate) => values[mate] !== undefined);
      return Number.isNaN(values[quantity]) || (values[quantity] === undefined && regular && written) ? step : [];
    });
  }
}
