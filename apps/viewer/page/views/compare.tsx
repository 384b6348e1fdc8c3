import type { Comparison, ComponentComparison } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { useLayoutEffect } from "preact/hooks";
import type { ComparisonAnswer, RunName } from "../../src/api.ts";
import { type Address, FILTERS, go, link, pick } from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { Card, figure, Table, Tile } from "../parts/blocks.tsx";
import { Select } from "../parts/controls.tsx";
import { Problems } from "../parts/problems.tsx";
import { scale, useWidth } from "../parts/scale.ts";
import { report } from "../report.ts";
import { useApi } from "../use-api.ts";
import { ComparedTasks } from "./compare-tasks.tsx";

const { count, number, signed } = format;

export function Compare({ address, runs, current }: { address: Address; runs: readonly RunName[]; current: string }) {
  const ids = runs.map(({ id }) => id);
  const a = address.a ?? current;
  const b = address.b ?? ids.find((id) => id !== a);
  // Both go into the address, so that neither a look at one run's episodes nor the order of the paths changes them.
  useLayoutEffect(() => {
    if (b !== undefined && (a !== address.a || b !== address.b)) go({ a, b }, { replace: true });
  });
  if (b === undefined) return <Empty>There is one run. To compare two, start with both: episodekit view A B</Empty>;
  return (
    <>
      <div class="bar">
        <b>A</b>
        <Select label="Run A" value={a} options={ids} onChange={(chosen) => go({ a: chosen, page: undefined })} />
        <b>B</b>
        <Select label="Run B" value={b} options={ids} onChange={(chosen) => go({ b: chosen, page: undefined })} />
        <a href={link({ a: b, b: a, page: undefined })}>Swap</a>
        {!report && (
          <span class="bar end">
            <span class="muted">Pair tasks by</span>
            <Select
              label="Pair tasks by"
              none="key, else index"
              options={["key", "index"]}
              value={address.pair}
              onChange={(pair) => go({ pair })}
            />
          </span>
        )}
      </div>
      <SideProblems side="A" run={a} />
      <SideProblems side="B" run={b} />
      <Result address={{ ...address, a, b }} />
    </>
  );
}

function SideProblems({ side, run }: { side: string; run: string }) {
  const { data, stale } = useApi("status", { run });
  return data && !stale ? <Problems status={data} side={side} /> : null;
}

function Result({ address }: { address: Address }) {
  const asked = useApi("compare", { ...pick(address, ["b", "pair", "outcome", "page", ...FILTERS]), run: address.a });
  return <Answer of={asked}>{(answer) => <Figures answer={answer} address={address} />}</Answer>;
}

function Figures({ answer, address }: { answer: ComparisonAnswer; address: Address }) {
  const { comparison, cautions } = answer;
  const { confidence_interval: interval, p_value: p, won, lost, tied } = comparison;
  return (
    <>
      {cautions.map((caution) => (
        <p key={caution} class="notice warning">
          {caution}
        </p>
      ))}
      <Card
        title={wording.verdict(comparison)}
        aside={p !== null && `${comparison.test} t-test, p = ${format.short(p)}`}
      >
        <Interval comparison={comparison} />
      </Card>
      <div class="grid tiles">
        <Tile
          name="B minus A"
          value={signed(comparison.mean_difference)}
          note={interval ? `95% interval ${signed(interval[0])} to ${signed(interval[1])}` : "no interval"}
        />
        <Tile name="Reward of A" value={number(comparison.mean_a)} note={address.a ?? ""} />
        <Tile name="Reward of B" value={number(comparison.mean_b)} note={address.b ?? ""} />
        <Tile
          name="B won, tied, lost"
          value={[won, tied, lost].map(count).join(" · ")}
          note={wording.pairing(comparison)}
        />
      </div>
      <Components comparison={comparison} />
      <ComparedTasks answer={answer} address={address} />
    </>
  );
}

function Components({ comparison: { components } }: { comparison: Comparison }) {
  const items = components.filter(({ mean_difference }) => mean_difference !== null);
  if (items.length === 0 || components.length < 2) return null;
  return (
    <Card title="Rewards and metrics" aside="before weighting">
      <div class="tall">
        <Table<ComponentComparison>
          items={items}
          keyOf={({ kind, name }) => kind + name}
          columns={[
            { name: "Name", kind: "fill", cell: ({ name }) => name },
            { name: "Kind", cell: ({ kind, penalty }) => <span class="muted">{penalty ? "penalty" : kind}</span> },
            figure("A", ({ mean_a }) => number(mean_a)),
            figure("B", ({ mean_b }) => number(mean_b)),
            figure("B minus A", ({ mean_difference }) => signed(mean_difference)),
            figure("95% interval", ({ confidence_interval }) => confidence_interval?.map(signed).join(" to ") ?? "-"),
            figure("Tasks", ({ tasks }) => count(tasks.a)),
          ]}
        />
      </div>
    </Card>
  );
}

function Interval({
  comparison: { confidence_interval: interval, mean_difference: mean },
}: {
  comparison: Comparison;
}) {
  const [ref, width] = useWidth();
  const [low = 0, high = 0] = interval ?? [];
  const reach = Math.max(-low, high) || 1;
  const x = scale([-reach, reach], [24, width - 24], { count: 8 });
  return (
    <div ref={ref}>
      {interval && mean !== null && (
        <svg class="chart" width={width} height="64" aria-hidden="true">
          {x.ticks.map((tick) => (
            <g key={tick} transform={`translate(${x(tick)} 0)`}>
              <line class={tick === 0 ? "cursor" : "grid"} y2="44" />
              <text y="60" text-anchor="middle">
                {tick > 0 && "+"}
                {format.short(tick)}
              </text>
            </g>
          ))}
          <g class={`interval ${low > 0 ? "good" : high < 0 ? "bad" : "muted"}`}>
            <line x1={x(low)} x2={x(high)} y1="22" y2="22" />
            <circle cx={x(mean)} cy="22" r="7" />
          </g>
        </svg>
      )}
    </div>
  );
}
