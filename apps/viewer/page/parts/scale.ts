import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Scale {
  (value: number): number;
  readonly ticks: readonly number[];
}

/** Maps values to pixels, with about `count` round ticks. If `widen`, the range grows to end on a tick. */
export function scale(
  values: readonly number[],
  [start, end]: readonly [number, number],
  { count = 4, widen = true, whole = false } = {},
): Scale {
  let low = values.reduce((least, value) => Math.min(least, value), Number.POSITIVE_INFINITY);
  let high = values.reduce((most, value) => Math.max(most, value), Number.NEGATIVE_INFINITY);
  if (!Number.isFinite(high - low)) [low, high] = [0, 1];
  if (high - low <= Math.abs(high) * 1e-9)
    [low, high] = low === 0 ? [0, 1] : [low - Math.abs(low) / 2, high + Math.abs(low) / 2];

  const rough = Math.max((high - low) / count, whole ? 1 : 0);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= rough * 0.8) ?? 10);
  const first = widen ? Math.floor(low / step + 1e-9) : Math.ceil(low / step);
  const last = widen ? Math.ceil(high / step - 1e-9) : Math.floor(high / step);
  if (widen) [low, high] = [first * step, last * step];

  const ticks = Array.from({ length: last - first + 1 }, (_, at) => Number(((first + at) * step).toPrecision(12)));
  return Object.assign((value: number) => start + ((value - low) / (high - low)) * (end - start), { ticks });
}

/** The width of an element, so that a chart is drawn in real pixels and its text is never stretched. */
export function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(400);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width || 400));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}
