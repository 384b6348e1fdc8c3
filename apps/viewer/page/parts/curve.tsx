import { format } from "@episodekit/utils";
import type { ComponentChildren } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { type Address, go, link, toEpisodes } from "../address.ts";
import { report } from "../report.ts";
import { Card } from "./blocks.tsx";
import { LegendKeys, Onset, Series } from "./curve-parts.tsx";
import { ChartContext, type Line, type Point } from "./lines.ts";
import { scale, useWidth } from "./scale.ts";

const HEIGHT = 168;
const MARGIN = { left: 46, right: 12, top: 18, bottom: 22 };
/** A press that moves less far than this is a click. */
const DRAG_PIXELS = 6;

interface Props {
  title: string;
  lines: readonly Line[];
  write(value: number): string;
  /** What runs along the bottom. Only a step leads to episodes. */
  axis?: string;
  fromZero?: boolean;
  /** Goes at the end of the heading. */
  action?: ComponentChildren;
}

/** One figure by step. A click, or the arrows and Enter, opens a step. A drag narrows the view to a range of steps. */
export function Curve({ title, lines: given, write, axis = "step", fromZero, action }: Props) {
  const [ref, width] = useWidth();
  const [chosen, choose] = useState<{ at: number; line: number }>();
  const { runs, marks } = useContext(ChartContext);
  const [dragged, setDragged] = useState<number>();
  const pressed = useRef<{ pixel: number; at: number | undefined }>(undefined);

  const lines = given.filter(({ points }) => points.length > 0);
  const all = lines.flatMap(({ superseded, points }, line) =>
    superseded ? [] : points.map((point) => ({ ...point, line })),
  );
  const drawn = lines.flatMap(({ points }) => points);
  const places = [...new Set(all.map(({ at }) => at))].sort((a, b) => a - b);
  const extent = drawn.flatMap(({ value, band }) => [value, ...(band ?? [])]);
  const x = scale(
    drawn.map(({ at }) => at),
    [MARGIN.left + 6, width - MARGIN.right],
    { count: width / 90, widen: false, whole: true },
  );
  const y = scale(fromZero ? [0, ...extent] : extent, [HEIGHT - MARGIN.bottom, MARGIN.top]);
  const zooms = axis === "step" && !report;
  const onsets = marks.filter(({ at }) => axis === "step" && (places[0] ?? at + 1) <= at && at <= (places.at(-1) ?? 0));

  function nearest({ clientX, clientY }: MouseEvent) {
    const { left = 0, top = 0 } = ref.current?.getBoundingClientRect() ?? {};
    // The step decides, and the height only chooses among the lines that have it.
    const distance = ({ at, value }: Point) =>
      Math.abs(x(at) + left - clientX) * 1e6 + Math.abs(y(value) + top - clientY);
    return all.reduce<(typeof all)[number] | undefined>((a, b) => (a && distance(a) <= distance(b) ? a : b), undefined);
  }
  function target(point: typeof chosen): Address {
    const line = point && lines[point.line];
    if (axis !== "step" || !point || !line) return {};
    // The run that was on screen stays among those that are drawn.
    const run = line.run > 0 && { run: runs[line.run], with: runs.toSpliced(line.run, 1).join("\n") };
    return toEpisodes({ steps: String(point.at), ...(line.kind && { kind: line.kind }), ...run });
  }

  function onPointerMove(event: PointerEvent) {
    const moved = Math.abs(event.clientX - (pressed.current?.pixel ?? event.clientX)) > DRAG_PIXELS;
    if (zooms && moved && dragged === undefined) setDragged(pressed.current?.at);
    choose(nearest(event));
  }
  function onClick(event: MouseEvent) {
    // Enter, and a click that asks for a new tab, follow the link itself.
    if (event.detail === 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const point = nearest(event);
    if (dragged === undefined || !point) go(target(point));
    else go({ steps: `${Math.min(dragged, point.at)}..${Math.max(dragged, point.at)}` });
    setDragged(undefined);
  }
  const pointAt = (at: number | undefined) =>
    all.find((point) => point.at === at && point.line === chosen?.line) ?? all.find((point) => point.at === at);
  function onKeyDown(event: KeyboardEvent) {
    if (!chosen || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const distance = (event.key === "ArrowLeft" ? -1 : event.key === "ArrowRight" ? 1 : 0) * (event.shiftKey ? 10 : 1);
    const here = all.filter(({ at }) => at === chosen.at);
    const turn = here.findIndex(({ line }) => line === chosen.line) + (event.key === "ArrowUp" ? -1 : 1);
    choose((distance ? pointAt(places[places.indexOf(chosen.at) + distance]) : here.at(turn % here.length)) ?? chosen);
  }
  function leave() {
    pressed.current = undefined;
    setDragged(undefined);
    choose(undefined);
  }

  return (
    <Card title={title} aside={action}>
      <p class="legend muted">
        <span class="place">{chosen ? `${axis} ${format.count(chosen.at)}` : `last ${axis}`}</span>
        <LegendKeys lines={lines} at={chosen?.at} write={write} />
      </p>
      <div ref={ref}>
        <a
          class="chart"
          href={link(target(chosen))}
          draggable={false}
          onPointerDown={(event) => {
            pressed.current = { pixel: event.clientX, at: nearest(event)?.at };
            setDragged(undefined);
            choose(nearest(event));
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerUp={() => {
            pressed.current = undefined;
          }}
          onPointerMove={onPointerMove}
          onPointerLeave={leave}
          onClick={onClick}
          onFocus={() => choose((point) => point ?? pointAt(places.at(-1)))}
          onBlur={leave}
          onKeyDown={onKeyDown}
        >
          <svg
            width={width}
            height={HEIGHT}
            role="img"
            aria-label={`${title}. The arrow keys choose a point, and Enter lists its episodes.`}
          >
            {y.ticks.map((tick) => (
              <g key={tick} transform={`translate(0 ${y(tick)})`}>
                <line class="grid" x1={MARGIN.left} x2={width} />
                <text x={MARGIN.left - 6} dy="0.32em" text-anchor="end">
                  {write === format.share ? write(tick) : tickLabel(tick)}
                </text>
              </g>
            ))}
            {x.ticks.map((tick) => (
              <text key={tick} x={x(tick)} y={HEIGHT - 4} text-anchor="middle">
                {format.count(tick)}
              </text>
            ))}
            {chosen && <line class="cursor" x1={x(chosen.at)} x2={x(chosen.at)} y2={HEIGHT - MARGIN.bottom} />}
            {chosen && dragged !== undefined && (
              <rect
                class="range"
                x={Math.min(x(dragged), x(chosen.at))}
                width={Math.abs(x(dragged) - x(chosen.at))}
                height={HEIGHT - MARGIN.bottom}
              />
            )}
            {onsets.map((mark) => (
              <Onset key={`${mark.run} ${mark.number}`} mark={mark} x={x} bottom={HEIGHT - MARGIN.bottom} />
            ))}
            {lines.map((line, at) => (
              <Series
                key={at}
                line={line}
                x={x}
                y={y}
                byStep={axis === "step"}
                chosen={chosen?.line === at ? chosen.at : undefined}
              />
            ))}
          </svg>
        </a>
      </div>
    </Card>
  );
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

const tickLabel = (tick: number) =>
  tick !== 0 && Math.abs(tick) < 0.001 ? tick.toExponential() : compact.format(tick);
