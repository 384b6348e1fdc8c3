import { format } from "@episodekit/utils";
import { useState } from "preact/hooks";
import { metricKeys } from "../../src/answers/query.ts";
import type { MetricCurve, MetricPoints } from "../../src/api.ts";
import { type Address, go, pick } from "../address.ts";
import { Card } from "../parts/blocks.tsx";
import { Curve } from "../parts/curve.tsx";
import type { Line } from "../parts/lines.ts";
import { report } from "../report.ts";
import { useApiOfRuns } from "../use-api.ts";

const { count, number, plural } = format;

const MAX_OFFERED = 12;

/** A learning rate of 0.0015 keeps its digits. */
const logged = (value: number) =>
  Math.abs(value) >= 0.001 && Math.abs(value) < 0.1 ? value.toPrecision(3) : number(value);

/** Curves of what the trainers logged in metrics.jsonl, for the keys that the user picks. */
export function LoggedMetrics({ address, runs }: { address: Address; runs: readonly string[] }) {
  const [search, setSearch] = useState("");
  const logs = useApiOfRuns("metrics", pick(address, report ? ["metric"] : ["metric", "steps"]), runs).map(
    ({ data }) => data,
  );
  const keys = [...new Set(logs.flatMap((log) => log?.keys ?? []))];
  const { rejected = 0, omitted = 0 } = logs[0] ?? {};
  if (keys.length + rejected === 0) return null;

  const chosen = metricKeys(address, keys);
  // An empty line stands for no key, since an address without any has the usual ones.
  const choose = (wanted: readonly string[]) => go({ metric: wanted.join("\n") || "\n" });
  const words = search.toLowerCase().split(/\s+/);
  const found = keys.filter((key) => !chosen.includes(key) && words.every((word) => key.toLowerCase().includes(word)));
  // Short keys are the headline figures, such as `loss/mean`.
  const offered = found.toSorted((a, b) => a.length - b.length).slice(0, MAX_OFFERED);
  const unread = rejected > 0 ? `, and ${plural(rejected, "row")} that could not be read` : "";
  const tooMany = omitted > 0 ? `. ${count(omitted)} more did not fit in this report` : "";

  function chart(key: string) {
    const curves = logs.map((log) => log?.curves.find((curve) => curve.key === key));
    const axis = curves.find((curve) => curve?.points.length)?.axis ?? "step";
    const remove = () => choose(chosen.filter((other) => other !== key));
    return (
      <Curve
        key={key}
        title={key}
        axis={axis}
        lines={curves.flatMap((curve, run) => (curve?.axis === axis ? linesOf(curve, run) : []))}
        write={logged}
        action={
          <button type="button" class="plain" aria-label={`Remove ${key}`} onClick={remove}>
            ×
          </button>
        }
      />
    );
  }

  return (
    <>
      {chosen.map(chart)}
      <Card title="Logged metrics" aside={`${plural(keys.length, "key")} in metrics.jsonl${unread}${tooMany}`}>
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
    </>
  );
}

function linesOf({ points, superseded }: MetricCurve, run: number): Line[] {
  const line = (pairs: MetricPoints) => ({ run, points: pairs.map(([at, value]) => ({ at, value })) });
  return [...superseded.map((pairs) => ({ ...line(pairs), superseded: true })), line(points)];
}
