import { format } from "@episodekit/utils";
import { useState } from "preact/hooks";
import { metricKeys } from "../../src/answers/query.ts";
import type { StepPoint } from "../../src/api.ts";
import { type Address, go, pick } from "../address.ts";
import { Answer } from "../parts/answer.tsx";
import { Card } from "../parts/blocks.tsx";
import { Curve, type Line } from "../parts/curve.tsx";
import { report } from "../report.ts";
import { useApi } from "../use-api.ts";

const { count, number, plural, share, short } = format;

const MAX_OFFERED = 12;

export function Curves({ query }: { query: Address }) {
  const [withMetrics, showMetrics] = useState(false);
  return (
    <Answer of={useApi("curves", query)}>
      {(curves) => {
        const lines = (figure: (point: StepPoint) => number | null | undefined, band = false): Line[] =>
          (["train", "eval"] as const).map((kind) => ({
            kind,
            points: curves[kind].flatMap((point) => {
              const value = figure(point);
              return typeof value === "number" ? [{ at: point.step, value, error: band ? point.error : null }] : [];
            }),
          }));
        const names = (of: "rewards" | "metrics") => [
          ...new Set([...curves.train, ...curves.eval].flatMap((point) => Object.keys(point[of]))),
        ];
        const named = (of: "rewards" | "metrics", noun: string) =>
          names(of).map((name) => (
            <Curve
              key={noun + name}
              title={`${noun}: ${name}`}
              lines={lines((point) => point[of][name])}
              write={number}
            />
          ));
        return (
          <>
            <div class="grid medium">
              <Curve title="Reward by step" lines={lines(({ reward }) => reward, true)} write={number} />
              {named("rewards", "Reward")}
              <Curve title="Failed by step" lines={lines(({ failed }) => failed)} write={share} fromZero />
              <Curve title="Truncated by step" lines={lines(({ truncated }) => truncated)} write={share} fromZero />
              <Curve title="Tokens per episode, by step" lines={lines(({ tokens }) => tokens)} write={short} fromZero />
              {withMetrics && named("metrics", "Metric")}
            </div>
            <div class="bar hint muted">
              {names("metrics").length > 0 && (
                <label>
                  <input type="checkbox" checked={withMetrics} onChange={() => showMetrics(!withMetrics)} /> Draw the
                  episodes' {plural(names("metrics").length, "metric")} too
                </label>
              )}
              <span class="end">
                Click a step to list its episodes.{!report && " Drag across steps to zoom in on them."}
              </span>
            </div>
          </>
        );
      }}
    </Answer>
  );
}

/** Curves of what the trainer logged in metrics.jsonl, for the keys that the user picks. */
export function LoggedMetrics({ address }: { address: Address }) {
  const [search, setSearch] = useState("");
  const chosen = metricKeys(address);
  const choose = (keys: readonly string[]) => go({ metric: keys.join("\n") });
  const words = search.toLowerCase().split(/\s+/);
  const { data } = useApi("metrics", pick(address, report ? ["run", "metric"] : ["run", "metric", "steps"]));
  if (!data || data.keys.length + data.rejected === 0) return null;

  const found = data.keys.filter(
    (key) => !chosen.includes(key) && words.every((word) => key.toLowerCase().includes(word)),
  );
  // Short keys are the headline figures, such as `loss/mean`.
  const offered = found.toSorted((a, b) => a.length - b.length).slice(0, MAX_OFFERED);
  const omitted = data.omitted ? `. ${count(data.omitted)} more did not fit in this report` : "";
  const unread = data.rejected > 0 ? `, and ${plural(data.rejected, "row")} that could not be read` : "";
  return (
    <>
      <Card title="Logged metrics" aside={`${plural(data.keys.length, "key")} in metrics.jsonl${unread}${omitted}`}>
        <div class="filters">
          <input
            type="text"
            class="search"
            aria-label="Find a metric"
            placeholder="Find a key to draw"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && offered[0] && choose([...chosen, offered[0]])}
          />
          {offered.map((key) => (
            <button key={key} type="button" class="mono clip" onClick={() => choose([...chosen, key])}>
              {key}
            </button>
          ))}
          {found.length !== offered.length && (
            <span class="muted">and {count(found.length - offered.length)} more</span>
          )}
          {found.length === 0 && search && <span class="muted">No other key matches.</span>}
        </div>
      </Card>
      {data.curves.length > 0 && (
        <div class="grid medium">
          {data.curves.map(({ key, axis, points }) => (
            <Curve
              key={key}
              title={key}
              axis={axis}
              lines={[{ points: points.map(([at, value]) => ({ at, value })) }]}
              write={number}
              action={
                <button
                  type="button"
                  class="plain"
                  aria-label={`Remove ${key}`}
                  onClick={() => choose(chosen.filter((other) => other !== key))}
                >
                  ×
                </button>
              }
            />
          ))}
        </div>
      )}
    </>
  );
}
