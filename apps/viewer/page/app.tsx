import { format } from "@episodekit/utils";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { RunName, RunStatus } from "../src/api.ts";
import { type Address, FILTERS, go, LEAVE, link, restore, toRun, useAddress } from "./address.ts";
import { Answer, Notice } from "./parts/answer.tsx";
import { Select } from "./parts/controls.tsx";
import { FilterBar } from "./parts/filter-bar.tsx";
import { Problems } from "./parts/problems.tsx";
import { ThemeButton } from "./parts/theme-button.tsx";
import { report, sampleNote } from "./report.ts";
import { RunVersion, useApi } from "./use-api.ts";
import { forgetKeys, useKeys } from "./use-keys.ts";
import { Compare } from "./views/compare.tsx";
import { Episode } from "./views/episode.tsx";
import { Episodes } from "./views/episodes.tsx";
import { Group } from "./views/group.tsx";
import { Overview } from "./views/overview.tsx";
import { Runs } from "./views/runs.tsx";

const TABS = { overview: "Overview", episodes: "Episodes", compare: "Compare", runs: "Runs" };

/** With more runs than this, the page opens on their list. */
const FEW_RUNS = 2;

const ICON = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

export function App() {
  const address = useAddress();
  const asked = useApi("runs", {});
  const runs = asked.data?.runs;
  // The run goes into the address, so that a copied link does not depend on the order of the paths.
  useLayoutEffect(() => {
    if (!runs?.[0] || address.run) return;
    const view = address.view ?? (runs.length > FEW_RUNS && !address.episode ? "runs" : undefined);
    go({ run: runs[0].id, view }, { replace: true });
  });
  return runs && address.run ? <RunPage runs={runs} address={address} /> : <Answer of={asked}>{() => null}</Answer>;
}

function RunPage({ runs, address }: { runs: readonly RunName[]; address: Address }) {
  const { run, episode, group } = address;
  const tab =
    episode || group ? "episodes" : address.view && Object.hasOwn(TABS, address.view) ? address.view : "overview";
  const view = episode ? "episode" : group ? "group" : tab;
  const asked = useApi("status", { run });
  const status = asked.stale ? undefined : asked.data;
  const about = runs.find(({ id }) => id === (status?.id ?? run));
  // Without a config, the list of runs knows only the environments of a run's first records.
  const environments = status?.envs.some(Boolean) ? status.envs.filter(Boolean) : (about?.environments ?? []);

  useEffect(() => {
    document.title = `${run} · episodekit`;
  }, [run]);
  useLayoutEffect(() => void scrollTo(0, 0), [run, view, group]);
  useLayoutEffect(forgetKeys, [run, tab]);
  const lastOpened = useRef<string>(undefined);
  if (episode || tab !== "episodes") lastOpened.current = episode;
  // A look at one task's episodes leaves the comparison that it started from as it was.
  const toTab = (name: string): Address =>
    name === "compare" && address.comparison
      ? restore(address.comparison)
      : { ...LEAVE, view: name, ...(name !== "episodes" && { finding: undefined }) };
  useKeys(Object.fromEntries(Object.keys(TABS).map((name, at) => [at + 1, () => go(toTab(name))])));

  // A report's figures were worked out when it was written, so only its table can be filtered.
  const filters = view === "episodes" || (!report && (view === "overview" || view === "compare"));
  const note = report && sampleNote(report, run);

  function content() {
    if (view === "runs") return <Runs runs={runs} address={address} />;
    if (view === "episode" && (status || asked.stale)) return <Episode address={address} />;
    if (!status) {
      return [
        <Answer key="why" of={asked}>
          {() => null}
        </Answer>,
        !asked.stale && <Runs key="runs" runs={runs} address={address} />,
      ];
    }
    if (view === "group") return <Group address={address} />;
    if (view === "episodes") return <Episodes address={address} status={status} cameFrom={lastOpened.current} />;
    if (view === "compare") return <Compare address={address} runs={runs} current={status.id} />;
    return <Overview key={run} address={address} status={status} runs={runs} />;
  }

  return (
    <>
      <header class="top">
        <img src={ICON} alt="episodekit" width="22" height="22" />
        {runs.length > 1 || !about ? (
          <Select
            label="Run"
            value={about?.id ?? run}
            options={runs.map(({ id }) => id)}
            onChange={(chosen) => go(toRun(chosen))}
          />
        ) : (
          <h1 class="clip">{about.id}</h1>
        )}
        <nav aria-label="Views">
          {Object.entries(TABS).map(([name, title]) => (
            <a key={name} class="view" href={link(toTab(name))} aria-current={name === tab ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <span class="about muted clip">{[about?.model, environments.join(", ")].filter(Boolean).join(" on ")}</span>
        {status && <Count status={status} />}
        <ThemeButton />
      </header>
      <main>
        {note && view !== "runs" && <p class="notice info">{note}</p>}
        {status && view !== "compare" && view !== "runs" && <Problems status={status} />}
        {["runs", "episode", "group"].includes(view) && status && asked.error && <Notice>{asked.error}</Notice>}
        {filters && <FilterBar address={address} status={status} />}
        {report && (view === "overview" || view === "compare") && FILTERS.some((name) => address[name]) && (
          <p class="muted">In a report, the filters apply only to the table of episodes.</p>
        )}
        <RunVersion.Provider value={`${status?.version} ${status?.updating}`}>{content()}</RunVersion.Provider>
      </main>
      <footer class="muted">
        <kbd>1–4</kbd> views <kbd>/</kbd> search <kbd>j</kbd> <kbd>k</kbd> next and previous episode <kbd>n</kbd> next
        match <kbd>g</kbd> group <kbd>Enter</kbd> open <kbd>Esc</kbd> back
      </footer>
    </>
  );
}

function Count({ status: { episodes, read, updating } }: { status: RunStatus }) {
  return (
    <span class="muted">
      {format.plural(episodes, "episode")}
      {read !== null ? `, reading ${Math.floor(read * 100)}%` : updating && ", updating"}
    </span>
  );
}
