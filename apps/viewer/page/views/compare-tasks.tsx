import type { TaskResult } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";
import type { ComparisonAnswer, TaskPage } from "../../src/api.ts";
import { type Address, encode, episodesLink, link, toTask } from "../address.ts";
import { Empty } from "../parts/answer.tsx";
import { Card, figure, SignedBar, Table, toneOf } from "../parts/blocks.tsx";
import { Pager, Tabs } from "../parts/controls.tsx";

const { count, number, plural, signed } = format;

export function ComparedTasks({ answer, address }: { answer: ComparisonAnswer; address: Address }) {
  const { comparison, unpaired, tasks } = answer;
  const current = address.outcome ?? "paired";
  const outcomes = [
    ["paired", "Paired", comparison.paired_tasks],
    ["won", "Won", comparison.won],
    ["tied", "Tied", comparison.tied],
    ["lost", "Lost", comparison.lost],
    ["only-a", "Only in A", unpaired.a],
    ["only-b", "Only in B", unpaired.b],
  ] as const;
  const tabs = outcomes.map(([outcome, name, total]) => ({
    title: `${name} ${count(total)}`,
    href: link({ outcome, page: undefined }),
    current: outcome === current,
  }));
  const reach = Math.max(0, ...comparison.pairs.map(({ difference }) => Math.abs(difference)));
  return (
    <Card title="Tasks" aside={<Tabs label="Outcomes for B" tabs={tabs} />}>
      {tasks.matched === 0 ? (
        <Empty>There is no such task.</Empty>
      ) : (
        <>
          <Pager page={tasks} noun="task" />
          <Table<TaskPage["rows"][number]>
            items={tasks.rows}
            keyOf={({ task }) => task.env + task.key}
            columns={[
              { name: "Task", cell: ({ task }) => task.label },
              { name: "Prompt", kind: "fill", cell: ({ task }) => <span class="muted">{task.prompt}</span> },
              figure("A", ({ a }) => <Reward task={a} run={address.a} from={address} />),
              figure("B", ({ b }) => <Reward task={b} run={address.b} from={address} />),
              figure("B minus A", ({ difference }) => (
                <span class={toneOf(difference ?? 0)}>{signed(difference)}</span>
              )),
              {
                name: "Change",
                heading: "",
                cell: ({ difference }) => difference !== undefined && <SignedBar value={difference} reach={reach} />,
              },
            ]}
          />
        </>
      )}
    </Card>
  );
}

function Reward({ task, run, from }: { task: TaskResult | undefined; run: string | undefined; from: Address }) {
  if (!task) return "-";
  const title = `${plural(task.episodes, "episode")}, ${count(task.failed)} failed`;
  return (
    <a href={episodesLink({ run, ...toTask(task.key, task.env), comparison: encode(from) })} title={title}>
      {number(task.reward)}
    </a>
  );
}
