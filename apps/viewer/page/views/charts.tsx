import { diagnosisWording as words } from "@episodekit/wording";
import type { Findings, RunName } from "../../src/api.ts";
import { type Address, drawnRuns, FILTERS, go, link, MAX_DRAWN_RUNS, pick } from "../address.ts";
import { Select } from "../parts/controls.tsx";
import { ChartContext, type Mark, runTone } from "../parts/lines.ts";
import { report } from "../report.ts";
import { useApiOfRuns } from "../use-api.ts";
import { LoggedMetrics } from "./logged-metrics.tsx";
import { StepCurves } from "./step-curves.tsx";

const SMOOTHING = [5, 10, 25, 100];

const smoothingName = (steps: number) => `Mean of ${steps} steps`;

interface Props {
  address: Address;
  hasSteps: boolean;
  runs: readonly RunName[];
  /** Those of the run on screen. */
  findings: Findings | undefined;
}

/** The curves of the run on screen, and of the runs that are drawn beside it. */
export function Charts({ address, hasSteps, runs, findings }: Props) {
  const drawn = drawnRuns(address);
  const others = useApiOfRuns("findings", {}, drawn.slice(1)).map(({ data, stale }) => (stale ? undefined : data));
  const marks = [findings, ...others].flatMap((ofRun, run) =>
    words.byIncident(ofRun?.findings ?? []).flatMap(([{ onset, incident, code }]): Mark | [] => {
      const title = [drawn.length > 1 && drawn[run], words.title(code)].filter(Boolean).join(": ");
      return onset === null ? [] : { run, at: onset, number: incident, title };
    }),
  );
  const smoothing = Math.max(1, Number(address.smooth) || 1);
  const logged = <LoggedMetrics address={address} runs={drawn} />;
  return (
    <ChartContext.Provider value={{ runs: drawn, marks, smoothing }}>
      {hasSteps ? (
        <>
          <div class="filters">
            <RunChoice drawn={drawn} runs={runs} />
            <Select
              label="Smoothing"
              none="No smoothing"
              options={SMOOTHING.map(smoothingName)}
              value={smoothing > 1 ? smoothingName(smoothing) : undefined}
              onChange={(chosen) => go({ smooth: chosen?.match(/\d+/)?.[0] })}
            />
            <span class="muted hint end">
              Click a step to list its episodes.{!report && " Drag across steps to zoom in on them."}
            </span>
          </div>
          {marks.some(({ run }) => run > 0) && (
            <p class="bar hint muted">
              {marks.map(({ run, number, title, at }) => (
                <span key={`${run} ${number}`}>
                  <span class={`badge ${runTone(run)}`}>{number}</span> {title}, from step {at}
                </span>
              ))}
            </p>
          )}
          <StepCurves query={pick(address, FILTERS)} runs={drawn}>
            {logged}
          </StepCurves>
        </>
      ) : (
        <div class="grid medium">{logged}</div>
      )}
    </ChartContext.Provider>
  );
}

function RunChoice({ drawn, runs }: { drawn: readonly string[]; runs: readonly RunName[] }) {
  const [, ...others] = drawn;
  const offered = runs.flatMap(({ id }) => (drawn.includes(id) ? [] : id));
  const beside = (ids: readonly string[]) => ({ with: ids.join("\n") });
  return (
    <>
      {others.length > 0 && (
        <span class={`chip ${runTone(0)}`}>
          <span class="dot" />
          <span class="clip">{drawn[0]}</span>
        </span>
      )}
      {others.map((id, at) => (
        <a
          key={id}
          class={`chip ${runTone(at + 1)}`}
          href={link(beside(others.toSpliced(at, 1)))}
          aria-label={`Stop drawing ${id}`}
        >
          <span class="dot" />
          <span class="clip">{id}</span> ×
        </a>
      ))}
      {offered.length > 0 && drawn.length < MAX_DRAWN_RUNS && (
        <Select
          key={drawn.length}
          label="Draw another run"
          none="Draw another run…"
          options={offered}
          value={undefined}
          onChange={(id) => id && go(beside([...others, id]))}
        />
      )}
    </>
  );
}
