import { format } from "@episodekit/utils";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { StepPoint } from "../../src/api.ts";
import type { Address } from "../address.ts";
import { Answer, Notice } from "../parts/answer.tsx";
import { Curve } from "../parts/curve.tsx";
import type { Line } from "../parts/lines.ts";
import { useApiOfRuns } from "../use-api.ts";

const { number, plural, share, short } = format;

const KINDS = ["train", "eval"] as const;

interface Props {
  query: Address;
  runs: readonly string[];
  /** More charts for the same grid. */
  children: ComponentChildren;
}

/** The figures of the runs' episodes, by step. */
export function StepCurves({ query, runs, children }: Props) {
  const [withMetrics, showMetrics] = useState(false);
  const asked = useApiOfRuns("curves", query, runs);
  const series = asked.flatMap(({ data }, run) => KINDS.map((kind) => ({ run, kind, steps: data?.[kind] ?? [] })));

  // Only evaluations have a band. A training curve has so many points that it shows its own noise.
  const lines = (figure: (point: StepPoint) => number | null | undefined, band = false): Line[] =>
    series.map(({ steps, ...line }) => ({
      ...line,
      points: steps.flatMap((point) => {
        const value = figure(point);
        return typeof value === "number"
          ? [{ at: point.step, value, band: band && line.kind === "eval" ? point.interval : null }]
          : [];
      }),
    }));
  const names = (of: "rewards" | "metrics") => [
    ...new Set(series.flatMap(({ steps }) => steps.flatMap((point) => Object.keys(point[of])))),
  ];
  const named = (of: "rewards" | "metrics", noun: string) =>
    names(of).map((name) => (
      <Curve key={noun + name} title={`${noun}: ${name}`} lines={lines((point) => point[of][name])} write={number} />
    ));
  const rewards = names("rewards");
  const repeatsReward =
    rewards.length === 1 &&
    series.every(({ steps }) => steps.every((point) => point.rewards[rewards[0] as string] === point.reward));

  return (
    <Answer of={{ ...asked[0], stale: asked.some(({ stale }) => stale) }}>
      {() => (
        <>
          {asked.map(({ error }, at) => at > 0 && error && <Notice key={runs[at]}>{`${runs[at]}: ${error}`}</Notice>)}
          <div class="grid medium">
            <Curve title="Reward by step" lines={lines(({ reward }) => reward, runs.length === 1)} write={number} />
            {!repeatsReward && named("rewards", "Reward")}
            <Curve
              title="Output tokens per episode, by step"
              lines={lines(({ tokens }) => tokens)}
              write={short}
              fromZero
            />
            <Curve title="Failed by step" lines={lines(({ failed }) => failed)} write={share} fromZero />
            <Curve title="Truncated by step" lines={lines(({ truncated }) => truncated)} write={share} fromZero />
            {withMetrics && named("metrics", "Metric")}
            {children}
          </div>
          {names("metrics").length > 0 && (
            <label class="hint muted">
              <input type="checkbox" checked={withMetrics} onChange={() => showMetrics(!withMetrics)} /> Draw the
              episodes' {plural(names("metrics").length, "metric")} too
            </label>
          )}
        </>
      )}
    </Answer>
  );
}
