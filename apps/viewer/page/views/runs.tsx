import { format } from "@episodekit/utils";
import { useRef } from "preact/hooks";
import type { Ranking, RunName } from "../../src/api.ts";
import { type Address, go, link, MAX_DRAWN_RUNS, toRun } from "../address.ts";
import { Empty, Notice } from "../parts/answer.tsx";
import { Select } from "../parts/controls.tsx";
import { report } from "../report.ts";
import { useApi } from "../use-api.ts";
import { useKeys } from "../use-keys.ts";
import { RankTable, type Standing } from "./rank-table.tsx";

const { count, plural } = format;

/** The runs are listed at once. Their figures follow when all of them have been read. */
export function Runs({ runs: listed, address }: { runs: readonly RunName[]; address: Address }) {
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.select() });
  const { data: ranking, error, stale } = useApi("ranking", { by: address.rows, env: address.env, kind: address.kind });

  const read = new Map(ranking?.environments);
  const runs = listed.map((run) => {
    const own = read.get(run.id)?.filter(Boolean) ?? [];
    return { ...run, environments: [...new Set([...run.environments, ...own])] };
  });
  const all = standingsOf(runs, ranking);
  const words = (address.find ?? "").toLowerCase().split(/\s+/);
  const found = all.filter(({ name, runs: own }) => {
    const facts = own.flatMap(({ id, path, kind, model, environments }) => [id, path, kind, model, ...environments]);
    const text = [name, ...facts].join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const [first, ...others] = new Set(
    found.flatMap((row) => row.runs).flatMap((run) => (run.kind === "train" ? run.id : [])),
  );
  const choose = (name: "env" | "kind", label: string, options: readonly string[]) =>
    (options.length > 1 || address[name]) && (
      <Select
        label={label}
        none={`Any ${label.toLowerCase()}`}
        options={options}
        value={address[name]}
        onChange={(value) => go({ [name]: value })}
      />
    );

  return (
    <>
      <search class="filters">
        <input
          ref={search}
          type="text"
          class="wide"
          aria-label="Search runs"
          placeholder="Search runs by name, path, model or environment"
          value={address.find ?? ""}
          onInput={(event) => go({ find: event.currentTarget.value }, { replace: true })}
        />
        {!report && (
          <>
            <Select
              label="A row for each"
              none="A row for each run"
              options={["model", "run+step"]}
              value={address.rows}
              onChange={(rows) => go({ rows })}
            />
            {choose("env", "Environment", [...new Set([...read.values()].flat())])}
            {choose("kind", "Kind", runs.some(({ kind }) => kind === "train") ? ["train", "eval"] : [])}
          </>
        )}
        {others.length > 0 && others.length < MAX_DRAWN_RUNS && (
          <a href={link({ ...toRun(first), view: undefined, with: others.join("\n") })}>
            Draw these {others.length + 1} training runs together
          </a>
        )}
        <span class="muted">
          {found.length < all.length && `${count(found.length)} of `}
          {plural(all.length, ranking && ranking.by !== "run" ? "row" : "run")}
          {stale && error === undefined && ", ranking…"}
        </span>
      </search>
      {error !== undefined && <Notice>{error}</Notice>}
      {found.length === 0 ? (
        <Empty>No run matches.</Empty>
      ) : (
        <section class="card" aria-label="Runs" aria-busy={stale}>
          <RankTable standings={found} ranking={ranking} address={address} />
          {ranking && <Basis ranking={ranking} />}
        </section>
      )}
      {ranking && ranking.warnings.length > 0 && runs.length > 1 && (
        <div class="notice warning">
          {ranking.warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      )}
    </>
  );
}

/** The ranking's rows, and then the runs that it lacks. */
function standingsOf(runs: readonly RunName[], ranking: Ranking | undefined): Standing[] {
  const byId = new Map(runs.map((run) => [run.id, run]));
  const ofRuns = (ranking?.by ?? "run") === "run";
  const ranked = (ranking?.rows ?? []).map((figures): Standing => {
    const own = figures.runs.flatMap((id) => byId.get(id) ?? []);
    return { name: (ofRuns && own[0]?.id) || figures.name, runs: own, figures };
  });
  const seen = new Set(ranked.flatMap((row) => row.runs));
  return [...ranked, ...(ofRuns ? runs.flatMap((run) => (seen.has(run) ? [] : { name: run.id, runs: [run] })) : [])];
}

function Basis({ ranking: { rows, envs, shared_tasks: shared } }: { ranking: Ranking }) {
  const counted = envs.filter((env) => env.shared_tasks > 0).length;
  const weights = counted > 1 ? `, and ${counted} environments weigh the same` : "";
  return (
    <p class="muted">
      {shared > 0 &&
        `Rewards are over ${plural(shared, "shared task")}${weights}. Rows that are too close to tell apart share a rank. `}
      {(counted < envs.length || rows.some(({ rank, reward }) => rank === null && reward !== null)) &&
        "A reward in brackets is over the row's own tasks, and is in no rank."}
    </p>
  );
}
