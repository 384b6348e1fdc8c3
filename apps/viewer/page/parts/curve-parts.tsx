// The pieces that a `Curve` is drawn from.
import { useContext } from "preact/hooks";
import { ChartContext, type Line, type Mark, type Point, runTone, smoothed } from "./lines.ts";
import type { Scale } from "./scale.ts";

/** With more points than this, a dot on each would hide the line. */
const MAX_DOTS = 30;

/** One run's lines are coloured by their kind. With several, each run has a colour and evaluations are dashed. */
const toneOf = ({ run, kind }: Line, several: boolean) => `${kind ?? "logged"} ${several ? runTone(run) : ""}`;

interface SeriesProps {
  line: Line;
  x: Scale;
  y: Scale;
  byStep: boolean;
  /** The place of the point that is chosen on this line. */
  chosen: number | undefined;
}

export function Series({ line, x, y, byStep, chosen }: SeriesProps) {
  const { runs, smoothing } = useContext(ChartContext);
  const { points, superseded } = line;
  const along = (some: readonly Point[], side?: 0 | 1) =>
    some.map(({ at, value, band }) => `${x(at)},${y((side === undefined ? value : band?.[side]) ?? value)}`);
  const smooth = smoothing > 1 && !superseded;
  return (
    <g class={superseded ? "series superseded" : `series ${toneOf(line, runs.length > 1)}`}>
      {!smooth && points.some(({ band }) => band) && (
        <polygon points={[...along(points, 1), ...along(points, 0).reverse()].join(" ")} />
      )}
      <polyline class={smooth ? "raw" : undefined} points={along(points).join(" ")} />
      {smooth && <polyline class="smooth" points={along(smoothed(points, smoothing, byStep)).join(" ")} />}
      {points
        .filter(({ at }) => at === chosen || points.length <= (smooth ? 1 : MAX_DOTS))
        .map(({ at, value }) => (
          <circle key={at} cx={x(at)} cy={y(value)} r={at === chosen ? 4.5 : 2.5} />
        ))}
    </g>
  );
}

export function Onset({ mark, x, bottom }: { mark: Mark; x: Scale; bottom: number }) {
  const { runs } = useContext(ChartContext);
  return (
    <g class={`onset ${runs.length > 1 ? runTone(mark.run) : "failed"}`} transform={`translate(${x(mark.at)} 0)`}>
      <title>{`${mark.title}, from step ${mark.at}`}</title>
      <line class="drop" y1="14" y2={bottom} />
      <circle cy="7" r="7" />
      <text y="7" dy="0.35em" text-anchor="middle">
        {mark.number}
      </text>
    </g>
  );
}

interface KeysProps {
  lines: readonly Line[];
  /** The place that is chosen. Without one, each line gives its last value. */
  at: number | undefined;
  write(value: number): string;
}

export function LegendKeys({ lines, at, write }: KeysProps) {
  const { runs } = useContext(ChartContext);
  const several = runs.length > 1;
  const keys = lines.flatMap((line) => {
    if (line.superseded) return [];
    const { run, kind, points } = line;
    const shown = at === undefined ? points.at(-1) : points.find((point) => point.at === at);
    const name = several ? `${runs[run]}${kind === "eval" ? " eval" : ""}` : kind;
    return (
      <span key={`${run} ${kind}`} class="key">
        {name && <span class={`dot ${toneOf(line, several)}`} />}
        {name && <span class="clip">{name}</span>} <b>{shown ? write(shown.value) : "-"}</b>
      </span>
    );
  });
  return (
    <>
      {keys}
      {lines.some(({ superseded }) => superseded) && (
        <span class="key" title="Steps that a resume abandoned">
          <span class="dot superseded" />
          superseded
        </span>
      )}
    </>
  );
}
