import { format } from "@episodekit/aggregates/internal";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { RunName, RunStatus } from "../src/api.ts";
import { type Address, go, LEAVE, link, NO_FILTERS, useAddress } from "./address.ts";
import { Answer, Notice } from "./parts/answer.tsx";
import { Select } from "./parts/controls.tsx";
import { FilterBar } from "./parts/filter-bar.tsx";
import { ThemeButton } from "./parts/theme-button.tsx";
import { useApi } from "./use-api.ts";
import { useKeys } from "./use-keys.ts";
import { Compare } from "./views/compare.tsx";
import { Episode } from "./views/episode.tsx";
import { Episodes } from "./views/episodes.tsx";
import { Overview } from "./views/overview.tsx";

const VIEWS = { overview: "Overview", episodes: "Episodes", compare: "Compare" };

export function App() {
  const address = useAddress();
  const asked = useApi("runs", {}, { live: false });
  const runs = asked.data?.runs;
  const first = runs?.[0]?.id;
  // The run goes into the address, so that a copied link does not depend on the order of the paths.
  useEffect(() => {
    if (first !== undefined && !address.run) location.replace(link({ run: first }));
  }, [first, address.run]);
  return runs && address.run ? <RunPage runs={runs} address={address} /> : <Answer of={asked}>{() => null}</Answer>;
}

function RunPage({ runs, address }: { runs: readonly RunName[]; address: Address }) {
  const { run, episode } = address;
  const view = episode ? "episodes" : address.view && Object.hasOwn(VIEWS, address.view) ? address.view : "overview";
  const asked = useApi("status", { run });
  const status = asked.stale ? undefined : asked.data;
  const about = runs.find(({ id }) => id === run);

  useEffect(() => {
    document.title = `${run} · episodekit`;
  }, [run]);
  useLayoutEffect(() => void scrollTo(0, 0), [run, view, episode, address.page]);
  const lastOpened = useRef<string>(undefined);
  if (episode || view !== "episodes") lastOpened.current = episode;
  useKeys(Object.fromEntries(Object.keys(VIEWS).map((name, at) => [at + 1, () => go({ ...LEAVE, view: name })])));

  return (
    <>
      <header class="top">
        <img src="/icon.svg" alt="episodekit" width="22" height="22" />
        {runs.length > 1 || !about ? (
          <Select
            label="Run"
            value={run}
            options={runs.map(({ id }) => id)}
            onChange={(chosen) => go({ ...LEAVE, ...NO_FILTERS, run: chosen })}
          />
        ) : (
          <h1>{run}</h1>
        )}
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a
              key={name}
              class="view"
              href={link({ ...LEAVE, view: name })}
              aria-current={name === view ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <span class="about muted clip">
          {[about?.model, about?.environments.join(", ")].filter(Boolean).join(" on ")}
        </span>
        {status && (
          <span class="muted count">
            {format.plural(status.episodes, "episode")}
            {status.busy && `, reading ${Math.floor(status.fraction * 100)}%`}
          </span>
        )}
        <ThemeButton />
      </header>
      <main>
        {status && <Problems status={status} />}
        {!episode && <FilterBar address={address} status={status} />}
        {!status ? (
          <Answer of={asked}>{() => null}</Answer>
        ) : episode ? (
          <Episode address={address} />
        ) : view === "episodes" ? (
          <Episodes address={address} status={status} cameFrom={lastOpened.current} />
        ) : view === "compare" ? (
          <Compare address={address} runs={runs} />
        ) : (
          <Overview address={address} status={status} />
        )}
      </main>
      <footer class="muted">
        <kbd>1</kbd> <kbd>2</kbd> <kbd>3</kbd> views <kbd>/</kbd> search <kbd>j</kbd> <kbd>k</kbd> next and previous
        episode <kbd>Enter</kbd> open <kbd>Esc</kbd> back
      </footer>
    </>
  );
}

function Problems({ status: { rejected, problems, failure } }: { status: RunStatus }) {
  return (
    <>
      {failure !== null && <Notice>The reading stopped, so this is only part of the run: {failure}</Notice>}
      {rejected > 0 && (
        <details class="notice warning">
          <summary>{format.plural(rejected, "line")} could not be read</summary>
          <pre>{problems.join("\n")}</pre>
          {rejected > problems.length && <p>episodekit validate lists them all.</p>}
        </details>
      )}
    </>
  );
}
