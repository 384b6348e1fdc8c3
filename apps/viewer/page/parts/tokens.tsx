import { format } from "@episodekit/utils";
import { type NodeTokens, SIGNALS, type Signal } from "../../src/api.ts";
import { visible } from "./text.tsx";

export interface Palette {
  readonly signal: Signal;
  /** From -1 to 1: the sign picks the colour, and the size its strength. */
  strength(value: number): number;
  readonly legend: readonly (readonly [value: number, label: string])[];
}

/** The colours of one trace. Those of a signal without natural bounds span the values that the trace has. */
export function paletteOf(signal: Signal, nodes: readonly NodeTokens[]): Palette {
  if (signal === "mask") {
    const legend = [
      [0, "not sampled"],
      [1, "sampled"],
    ] as const;
    return { signal, strength: (value) => value / 2, legend };
  }
  const labelled = (values: readonly number[]) => values.map((value) => [value, format.short(value)] as const);
  if (signal === "logprob") return { signal, strength: Math.expm1, legend: labelled([0, -0.5, -1, -4]) };
  let reach = 0;
  for (const { values } of nodes)
    for (const value of values[signal] ?? []) reach = Math.max(reach, Math.abs(value ?? 0));
  const stops = reach === 0 ? [0] : signal === "entropy" ? [0, reach / 2, reach] : [-reach, 0, reach];
  return { signal, strength: (value) => value / (reach || 1), legend: labelled(stops) };
}

function paint({ strength }: Palette, value: number | null | undefined) {
  if (value == null) return undefined;
  const share = Math.min(1, Math.abs(strength(value))) * 55;
  return {
    backgroundColor: `color-mix(in srgb, var(--${strength(value) < 0 ? "negative" : "positive"}) ${share}%, transparent)`,
  };
}

export function TokenLegend({ palette }: { palette: Palette }) {
  return (
    <span class="swatches muted">
      {palette.signal === "mismatch" && "trainer minus sampler"}
      {palette.legend.map(([value, label]) => (
        <span key={label} style={paint(palette, value)}>
          {label}
        </span>
      ))}
    </span>
  );
}

/** A message's tokens, each with all its values in its tooltip. */
export function TokenText({ tokens: { ids, texts, values }, palette }: { tokens: NodeTokens; palette: Palette }) {
  const describe = (at: number) =>
    [
      ids && `id ${ids[at]}`,
      ...SIGNALS.map((name) => values[name]?.[at] != null && `${name} ${format.short(values[name][at])}`),
    ]
      .filter(Boolean)
      .join("\n");
  return (
    <pre class={texts ? "code tokens" : "code tokens ids"}>
      {values[palette.signal]?.map((value, at) => (
        <span key={at} style={paint(palette, value)} title={describe(at)}>
          {texts ? visible(texts[at] ?? "") : (ids?.[at] ?? "·")}
        </span>
      ))}
    </pre>
  );
}
