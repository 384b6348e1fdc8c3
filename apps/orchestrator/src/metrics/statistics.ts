import { mean } from "../collections.ts";

export type Metrics = Record<string, number>;

/** `name/mean`, `name/max`, `name/min`, `name/p10` and `name/p90`, or nothing for no values. */
export function distribution(name: string, values: readonly number[]): Metrics {
  if (values.length === 0) return {};
  const sorted = Float64Array.from(values).sort();
  const quantile = (share: number) => {
    const rank = share * (sorted.length - 1);
    const below = sorted[Math.floor(rank)] as number;
    return below + ((sorted[Math.ceil(rank)] as number) - below) * (rank % 1);
  };
  return prefixed(name, {
    mean: mean(values),
    max: quantile(1),
    min: quantile(0),
    p10: quantile(0.1),
    p90: quantile(0.9),
  });
}

/** The share of the items that pass a test, or nothing for no items. */
export function share<T>(name: string, items: readonly T[], passes: (item: T) => boolean): Metrics {
  return items.length === 0 ? {} : { [name]: items.filter(passes).length / items.length };
}

export function prefixed(prefix: string, ...parts: readonly Metrics[]): Metrics {
  return Object.fromEntries(parts.flatMap(Object.entries).map(([name, value]) => [`${prefix}/${name}`, value]));
}

export function merged(...parts: readonly Metrics[]): Metrics {
  return Object.assign({}, ...parts);
}

/** The same metrics, with the rewards at the front, for a sink that shows only the first few. */
export function headlinesFirst(metrics: Metrics): Metrics {
  const headlines = Object.entries(metrics).filter(([name]) =>
    /\/(reward\/mean|pass@\d+|all\/has_error\/mean)$/.test(name),
  );
  return { ...Object.fromEntries(headlines), ...metrics };
}
