import type { DistributionReport, HistogramBar } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";
import { useState } from "preact/hooks";
import { Card } from "./blocks.tsx";

/** With more bars than this, only the two ends are labelled. */
const MAX_LABELS = 7;

export function Histogram({ title, of }: { title: string; of: DistributionReport | null }) {
  const [pointed, setPointed] = useState<HistogramBar>();
  if (!of) return null;
  const { histogram: bars, count, p50, p90 } = of;
  const tallest = Math.max(...bars.map((bar) => bar.count));
  const describe = (bar: HistogramBar) =>
    `${format.bar(bar)}: ${format.count(bar.count)} (${format.share(bar.count / count)})`;
  const each = bars.length <= MAX_LABELS && bars.every((bar) => bar.from === bar.to);
  const labels = each ? bars.map((bar) => bar.from) : [bars[0]?.from, bars.at(-1)?.to];

  return (
    <Card title={title}>
      <div
        class="histogram"
        role="img"
        aria-label={bars.map(describe).join("; ")}
        onPointerLeave={() => setPointed(undefined)}
      >
        {bars.map((bar) => (
          <div key={bar.from} onPointerEnter={() => setPointed(bar)}>
            {bar.count > 0 && <div style={{ height: `${(100 * bar.count) / tallest}%` }} />}
          </div>
        ))}
      </div>
      <div class={each ? "axis each muted" : "axis muted"} aria-hidden="true">
        {labels.map((label) => (
          <span key={label}>{format.short(label)}</span>
        ))}
      </div>
      <p class="muted clip">
        {pointed
          ? describe(pointed)
          : `mean ${format.short(of.mean)} · median ${format.short(p50)} · p90 ${format.short(p90)}`}
      </p>
    </Card>
  );
}
