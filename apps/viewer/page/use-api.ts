import { useEffect, useState } from "preact/hooks";
import type * as api from "../src/api.ts";
import { type Address, encode } from "./address.ts";

interface Answers {
  runs: api.RunList;
  status: api.RunStatus;
  overview: api.Overview;
  curves: api.Curves;
  rows: api.RowPage;
  neighbours: api.Neighbours;
  episode: api.EpisodeAnswer;
  compare: api.ComparisonAnswer;
}

export interface Asked<Data> {
  readonly data?: Data | undefined;
  readonly error?: string | undefined;
  /** The data answers an earlier question. It stays up until the new answer comes, so the page does not flash. */
  readonly stale: boolean;
}

const BUSY_MS = 200;
const LIVE_MS = 1500;

/** Asks the server, and asks again while it is busy. If `live`, it goes on asking, to follow a growing run. */
export function useApi<Name extends keyof Answers>(
  name: Name,
  query: Address,
  { live = true } = {},
): Asked<Answers[Name]> {
  const url = `/api/${name}?${encode(query)}`;
  const [answer, setAnswer] = useState<{ url?: string; data?: Answers[Name]; error?: string }>({});

  useEffect(() => {
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let lastText: string | undefined;
    let busy = true;

    async function ask() {
      const started = performance.now();
      try {
        // Nobody is following a run in a hidden tab.
        if (busy || !document.hidden) await load();
      } catch {
        if (left.signal.aborted) return;
        lastText = undefined;
        setAnswer((last) => ({ ...last, error: "The viewer is not answering. Is its command still running?" }));
        timer = setTimeout(ask, LIVE_MS);
        return;
      }
      if (left.signal.aborted) return;
      // A costly question is repeated less often, which leaves the server time to read.
      if (busy || live) timer = setTimeout(ask, busy ? BUSY_MS : Math.max(LIVE_MS, 5 * (performance.now() - started)));
    }

    async function load() {
      const reply = await fetch(url, { signal: left.signal });
      const text = await reply.text();
      if (text === lastText || left.signal.aborted) return;
      lastText = text;
      const data = reply.ok ? JSON.parse(text) : undefined;
      busy = data?.busy === true;
      setAnswer(reply.ok ? { url, data } : { url, error: text });
    }

    void ask();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [url, live]);

  return { data: answer.data, error: answer.error, stale: answer.url !== url };
}
