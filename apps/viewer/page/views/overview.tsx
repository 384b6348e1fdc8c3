import type { Dimension } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";
import type { Answers, RunName, RunStatus } from "../../src/api.ts";
import { type Address, FILTERS, pick } from "../address.ts";
import { fieldNames } from "../field-names.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { Tile } from "../parts/blocks.tsx";
import { Histogram } from "../parts/histogram.tsx";
import { useApi } from "../use-api.ts";
import { Charts } from "./charts.tsx";
import { Findings } from "./findings.tsx";
import { Breakdown, BreakdownChoice, Errors, Passing, Scores } from "./overview-tables.tsx";

const { count, number, plural, share } = format;

export function Overview({ address, status, runs }: { address: Address; status: RunStatus; runs: readonly RunName[] }) {
  const query = pick(address, ["run", ...FILTERS]);
  const asked = useApi("overview", { ...query, by: address.by ?? usualBreakdown(status) });
  const findings = useApi("findings", { run: address.run });
  const charts = <Charts address={address} hasSteps={status.hasSteps} runs={runs} findings={findings.data} />;
  return (
    <>
      <Answer of={asked}>
        {({ report, groups, names }) =>
          report.episodes === 0 ? (
            <>
              <Empty>{status.episodes ? "No episode matches." : "This run has no episodes yet."}</Empty>
              {charts}
            </>
          ) : (
            <>
              <Headline report={report} />
              <Findings address={address} asked={findings} />
              {charts}
              <div class="grid small">
                <Histogram title="Reward per trace" of={report.distributions.reward} />
                <Histogram title="Tokens per episode" of={report.distributions.total_tokens} />
                <Histogram title="Turns per episode" of={report.distributions.turns} />
                <Histogram title="Seconds per episode" of={report.distributions.seconds} />
              </div>
              <Errors report={report} />
              <Breakdown report={report} groups={groups} fields={fieldNames(status)} where={address.where} />
              <div class="grid large">
                <Passing report={report} />
                <Scores report={report} names={names} />
              </div>
            </>
          )
        }
      </Answer>
      {!asked.data && asked.error && address.by && <BreakdownChoice by={address.by} fields={fieldNames(status)} />}
    </>
  );
}

function usualBreakdown(status: RunStatus): Dimension {
  if (status.agents.length > 1) return "agent";
  return status.envs.length > 1 ? "env" : "task";
}

function Headline({ report }: Pick<Answers["overview"], "report">) {
  const { episodes, traces, scored_traces, reward_standard_error: error, traces_with_cost, usage } = report;
  // Where all rewards are equal the standard error is 0, and only the interval says how little that may mean.
  const interval = report.reward_interval?.map((end) => format.short(Number(end.toFixed(2)))).join(" to ");
  const ofAll = (part: number) => `${count(part)} of ${plural(episodes, "episode")}`;
  return (
    <div class="grid tiles">
      <Tile
        name="Reward"
        value={number(report.avg_reward)}
        spread={error ? `± ${number(error)}` : interval && `(${interval})`}
        note={`over ${plural(scored_traces, scored_traces < traces ? "trainable trace" : "trace")}`}
      />
      <Tile name="pass@1" value={number(report.pass_at_k[1])} note={`over ${plural(report.tasks, "task")}`} />
      <Tile name="Failed" value={share(report.avg_error)} note={ofAll(report.failed)} />
      <Tile name="Truncated" value={share(report.avg_truncated)} note={ofAll(report.truncated)} />
      <Tile
        name="Tokens"
        value={count(usage && report.num_total_tokens)}
        note={usage ? `${format.short(report.num_total_tokens / episodes)} per episode` : "no usage was recorded"}
      />
      <Tile
        name="Cost"
        value={format.cost(usage?.cost)}
        note={`for ${count(traces_with_cost)} of ${plural(traces, "trace")}`}
      />
    </div>
  );
}
