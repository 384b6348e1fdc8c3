import type { Comparison, TaskPair, TaskResult } from "@episodekit/aggregates";
import { format, wording } from "@episodekit/aggregates/internal";
import type { ComparisonAnswer, RunName } from "../../src/api.ts";
import { type Address, episodesLink, FILTERS, go, link, pick } from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { Card, figure, Table, Tile } from "../parts/blocks.tsx";
import { Select } from "../parts/controls.tsx";
import { scale, useWidth } from "../parts/scale.ts";
import { useApi } from "../use-api.ts";

const { count, number, plural, signed } = format;

export function Compare({ address, runs }: { address: Address; runs: readonly RunName[] }) {
  const ids = runs.map(({ id }) => id);
  const b = address.b ?? ids.find((id) => id !== address.run);
  if (b === undefined) return <Empty>There is one run. To compare two, start with both: episodekit view A B</Empty>;
  return (
    <>
      <div class="bar">
        <b>A</b>
        <Select label="Run A" value={address.run} options={ids} onChange={(run) => go({ run, b })} />
        <b>B</b>
        <Select label="Run B" value={b} options={ids} onChange={(chosen) => go({ b: chosen })} />
        <a href={link({ run: b, b: address.run })}>Swap</a>
        <span class="grow" />
        <span class="muted">Pair tasks by</span>
        <Select
          label="Pair tasks by"
          none="key, else index"
          options={["key", "index"]}
          value={address.pair}
          onChange={(pair) => go({ pair })}
        />
      </div>
      <Result query={{ ...pick(address, ["run", "pair", ...FILTERS]), b }} />
    </>
  );
}

function Result({ query }: { query: Address }) {
  return <Answer of={useApi("compare", query)}>{(answer) => <Figures {...answer} a={query.run} b={query.b} />}</Answer>;
}

function Figures({
  comparison,
  unpaired,
  cautions,
  busy,
  a,
  b,
}: ComparisonAnswer & Record<"a" | "b", string | undefined>) {
  const { confidence_interval: interval, p_value: p, pairs, paired_tasks, won, lost, tied } = comparison;
  return (
    <>
      {cautions.map((caution) => (
        <p key={caution} class="notice warning">
          {caution}
        </p>
      ))}
      <Card
        title={busy ? "Still reading…" : wording.verdict(comparison)}
        aside={p !== null && `paired t-test, p = ${format.short(p)}`}
      >
        <Interval comparison={comparison} />
      </Card>
      <div class="grid tiles">
        <Tile
          name="B minus A"
          value={signed(comparison.mean_difference)}
          note={interval ? `95% interval ${signed(interval[0])} to ${signed(interval[1])}` : "no interval"}
        />
        <Tile name="Reward of A" value={number(comparison.mean_a)} note={a ?? ""} />
        <Tile name="Reward of B" value={number(comparison.mean_b)} note={b ?? ""} />
        <Tile
          name="B won, tied, lost"
          value={[won, tied, lost].map(count).join(" · ")}
          note={wording.pairing(comparison)}
        />
      </div>
      {pairs.length > 0 && (
        <Card
          title="Tasks"
          aside={pairs.length < paired_tasks ? `the ${pairs.length / 2} best and worst for B` : "best for B first"}
        >
          <Pairs pairs={pairs.toReversed()} a={a} b={b} />
        </Card>
      )}
      <Unpaired title="Only in A" tasks={comparison.only_in_a} total={unpaired.a} run={a} />
      <Unpaired title="Only in B" tasks={comparison.only_in_b} total={unpaired.b} run={b} />
    </>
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

function Reward({ task, run }: { task: TaskResult; run: string | undefined }) {
  const title = `${plural(task.episodes, "episode")}, ${count(task.failed)} failed`;
  return (
    <a href={episodesLink({ run, b: undefined, task: task.key })} title={title}>
      {number(task.reward)}
    </a>
  );
}

const tone = (difference: number) => (difference > 0 ? "good" : difference < 0 ? "bad" : "muted");

function Pairs({ pairs, a, b }: { pairs: readonly TaskPair[] } & Record<"a" | "b", string | undefined>) {
  const reach = Math.max(...pairs.map((pair) => Math.abs(pair.difference))) || 1;
  const bar = ({ difference }: TaskPair) => (
    <svg class={`change ${tone(difference)}`} viewBox="-1 0 2 1" preserveAspectRatio="none" aria-hidden="true">
      <rect x={Math.min(0, difference / reach)} width={Math.max(0.015, Math.abs(difference / reach))} height="1" />
    </svg>
  );
  return (
    <Table<TaskPair>
      items={pairs}
      keyOf={(pair) => pair.a.env + pair.a.key}
      columns={[
        { name: "Task", cell: (pair) => pair.a.label },
        { name: "Prompt", kind: "fill", cell: (pair) => <span class="muted">{pair.a.prompt}</span> },
        figure("A", (pair) => <Reward task={pair.a} run={a} />),
        figure("B", (pair) => <Reward task={pair.b} run={b} />),
        figure("B minus A", ({ difference }) => <span class={tone(difference)}>{signed(difference)}</span>),
        { name: "Change", heading: "", cell: bar },
      ]}
    />
  );
}

function Unpaired({
  title,
  tasks,
  total,
  run,
}: {
  title: string;
  tasks: readonly TaskResult[];
  total: number;
  run: string | undefined;
}) {
  if (total === 0) return null;
  return (
    <Card
      title={title}
      aside={`${total > tasks.length ? `the first ${tasks.length} of ` : ""}${plural(total, "task")}`}
    >
      <div class="tall">
        <Table<TaskResult>
          items={tasks}
          keyOf={(task) => task.env + task.key}
          columns={[
            { name: "Task", cell: (task) => task.label },
            { name: "Prompt", kind: "fill", cell: (task) => <span class="muted">{task.prompt}</span> },
            figure("Reward", (task) => <Reward task={task} run={run} />),
          ]}
        />
      </div>
    </Card>
  );
}
