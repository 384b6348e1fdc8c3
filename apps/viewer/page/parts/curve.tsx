import { format } from "@episodekit/aggregates/internal";
import { useState } from "preact/hooks";
import type { Curves, StepPoint } from "../../src/api.ts";
import { episodesLink } from "../address.ts";
import { Card } from "./blocks.tsx";
import { scale, useWidth } from "./scale.ts";

const HEIGHT = 190;
const MARGIN = { left: 46, right: 12, top: 8, bottom: 22 };
/** With more points than this, a dot on each would hide the line. */
const MAX_DOTS = 30;

interface Props {
  title: string;
  curves: Curves;
  figure: "reward" | "failed" | "truncated" | "tokens";
  write(value: number): string;
}

/** One figure by step, with training and evaluation apart. A click, or the arrows and Enter, opens a step. */
export function Curve({ title, curves, figure, write }: Props) {
  const [ref, width] = useWidth();
  const [step, setStep] = useState<number>();

  const mark = (point: StepPoint) => {
    const value = point[figure];
    return value === null ? [] : [{ step: point.step, value, error: (figure === "reward" && point.error) || 0 }];
  };
  const lines = (["train", "eval"] as const)
    .map((kind) => ({ kind, marks: curves[kind].flatMap(mark) }))
    .filter(({ marks }) => marks.length > 0);
  const all = lines.flatMap(({ marks }) => marks);
  const steps = [...new Set(all.map((point) => point.step))].sort((a, b) => a - b);
  const extent = all.flatMap(({ value, error }) => [value - error, value + error]);
  const x = scale(steps, [MARGIN.left + 6, width - MARGIN.right], { count: width / 90, widen: false, whole: true });
  const y = scale(figure === "reward" ? extent : [0, ...extent], [HEIGHT - MARGIN.bottom, MARGIN.top]);

  const nearest = (pixel: number) =>
    steps.reduce((a, b) => (Math.abs(x(b) - pixel) < Math.abs(x(a) - pixel) ? b : a), steps[0] ?? 0);
  function onKeyDown(event: KeyboardEvent) {
    const distance = event.key === "ArrowLeft" ? -1 : event.key === "ArrowRight" ? 1 : 0;
    if (distance !== 0 && step !== undefined) setStep(steps[steps.indexOf(step) + distance] ?? step);
  }

  const legend = lines.map(({ kind, marks }) => {
    const shown = step === undefined ? marks.at(-1) : marks.find((point) => point.step === step);
    return (
      <span key={kind} class="key">
        <span class={`dot ${kind}`} />
        {kind} <b>{shown ? write(shown.value) : "-"}</b>
      </span>
    );
  });

  return (
    <Card title={title} aside={[step === undefined ? "latest" : `step ${format.count(step)}`, ...legend]}>
      <div ref={ref}>
        <a
          class="chart"
          href={episodesLink(step === undefined ? {} : { steps: String(step) })}
          onPointerMove={(event) => setStep(nearest(event.clientX - event.currentTarget.getBoundingClientRect().left))}
          onPointerLeave={() => setStep(undefined)}
          onFocus={() => setStep(step ?? steps.at(-1))}
          onBlur={() => setStep(undefined)}
          onKeyDown={onKeyDown}
        >
          <svg
            width={width}
            height={HEIGHT}
            role="img"
            aria-label={`${title}. The arrow keys choose a step, and Enter lists its episodes.`}
          >
            {y.ticks.map((tick) => (
              <g key={tick} transform={`translate(0 ${y(tick)})`}>
                <line class="grid" x1={MARGIN.left} x2={width} />
                <text x={MARGIN.left - 6} dy="0.32em" text-anchor="end">
                  {figure === "reward" ? format.short(tick) : write(tick)}
                </text>
              </g>
            ))}
            {x.ticks.map((tick) => (
              <text key={tick} x={x(tick)} y={HEIGHT - 4} text-anchor="middle">
                {format.count(tick)}
              </text>
            ))}
            {step !== undefined && <line class="cursor" x1={x(step)} x2={x(step)} y2={HEIGHT - MARGIN.bottom} />}
            {lines.map(({ kind, marks }) => {
              const along = (side: number) => marks.map((at) => `${x(at.step)},${y(at.value + side * at.error)}`);
              return (
                <g key={kind} class={`series ${kind}`}>
                  <polygon points={[...along(1), ...along(-1).reverse()].join(" ")} />
                  <polyline points={along(0).join(" ")} />
                  {marks
                    .filter((at) => marks.length <= MAX_DOTS || at.step === step)
                    .map((at) => (
                      <circle key={at.step} cx={x(at.step)} cy={y(at.value)} r={at.step === step ? 4 : 2.5} />
                    ))}
                </g>
              );
            })}
          </svg>
        </a>
      </div>
    </Card>
  );
}
