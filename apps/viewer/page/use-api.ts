import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answers } from "../src/api.ts";
import { type Address, encode } from "./address.ts";
import { askReport, report } from "./report.ts";

export interface Asked<Data> {
  readonly data?: Data | undefined;
  readonly error?: string | undefined;
  /** The data answers an earlier question. It stays up until the new answer comes, so the page does not flash. */
  readonly stale: boolean;
}

/** Changes when the files of the run on screen may have. */
export const RunVersion = createContext("");

/** These read the files, so they are asked again only when those have changed. */
const COSTLY: readonly string[] = ["episode", "tokens", "group"];

const READING_MS = 100;
const LIVE_MS = 1500;

interface Reply<Data> {
  readonly url?: string;
  readonly data?: Data;
  readonly error?: string;
}

/** Asks the server or the report. It goes on asking the server, to follow a growing run. */
export function useApi<Name extends keyof Answers>(
  name: Name,
  query: Address,
  { skip = false } = {},
): Asked<Answers[Name]> {
  return useApiEach(name, skip ? [] : [query])[0] ?? { stale: true };
}

/** Asks the same question of several runs. */
export const useApiOfRuns = <Name extends keyof Answers>(name: Name, query: Address, runs: readonly string[]) =>
  useApiEach(
    name,
    runs.map((run) => ({ ...query, run })),
  );

function useApiEach<Name extends keyof Answers>(name: Name, queries: readonly Address[]): Asked<Answers[Name]>[] {
  const urls = queries.map((query) => urlOf(name, query));
  const [replies, setReplies] = useState<Readonly<Record<number, Reply<Answers[Name]>>>>({});
  const version = useRef("");
  version.current = useContext(RunVersion);

  useLayoutEffect(() => {
    const stops = queries.map((query, at) =>
      follow(name, query, version, (reply) =>
        setReplies((last) => ({ ...last, [at]: reply.url ? reply : { ...last[at], ...reply } })),
      ),
    );
    return () => {
      for (const stop of stops) stop();
    };
  }, [urls.join(" ")]);

  return urls.map((url, at) => ({
    data: replies[at]?.data,
    error: replies[at]?.error,
    stale: replies[at]?.url !== url,
  }));
}

const urlOf = (name: keyof Answers, query: Address) => `/api/${name}?${encode(query)}`;

/** Asks until the function that it returns is called. A reply without a `url` says that the server did not answer. */
function follow<Name extends keyof Answers>(
  name: Name,
  query: Address,
  version: { readonly current: string },
  onReply: (reply: Reply<Answers[Name]>) => void,
): () => void {
  const url = urlOf(name, query);
  const left = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastText: string | undefined;
  let lastVersion: string | undefined;
  let reading = true;
  let asked = 0;

  async function ask() {
    const started = performance.now();
    try {
      const unchanged = COSTLY.includes(name) && lastText !== undefined && lastVersion === version.current;
      // Nobody is following a run in a hidden tab.
      if (reading || !(document.hidden || unchanged)) await load();
    } catch {
      if (left.signal.aborted) return;
      lastText = undefined;
      onReply({ error: "The viewer is not answering. Is its command still running?" });
      timer = setTimeout(ask, LIVE_MS);
      return;
    }
    if (left.signal.aborted || report) return;
    // A costly question is repeated less often, which leaves the server time to read. The first answer may have waited
    // for the run to be read, which says nothing of what the next will cost.
    const costMs = asked++ === 0 ? 0 : performance.now() - started;
    timer = setTimeout(ask, reading ? READING_MS : Math.max(LIVE_MS, 5 * costMs));
  }

  async function load() {
    lastVersion = version.current;
    const reply = await (report ? askReport(report, name, query) : fetch(url, { signal: left.signal }));
    const text = await reply.text();
    if (text === lastText || left.signal.aborted) return;
    lastText = text;
    const data = reply.ok ? JSON.parse(text) : undefined;
    reading = name === "status" && data?.read != null;
    onReply(reply.ok ? { url, data } : { url, error: text });
  }

  void ask();
  return () => {
    left.abort();
    clearTimeout(timer);
  };
}
