/** A running sum of floats that gives the same last digit as `sum` in Python 3.12 (Neumaier's method). */
export class Sum {
  rounded: number;
  /** What rounding has taken from `rounded` so far. */
  lost: number;

  constructor(rounded = 0, lost = 0) {
    this.rounded = rounded;
    this.lost = lost;
  }

  add(term: number): void {
    const { rounded } = this;
    const next = rounded + term;
    this.lost += Math.abs(rounded) >= Math.abs(term) ? rounded - next + term : term - next + rounded;
    this.rounded = next;
  }

  merge({ rounded, lost }: Pick<Sum, "rounded" | "lost">): void {
    this.add(rounded);
    this.lost += lost;
  }

  get value(): number {
    return Number.isFinite(this.lost) ? this.rounded + this.lost : this.rounded;
  }
}
