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

/** Asks the server or the report. It goes on asking the server, to follow a growing run. */
export function useApi<Name extends keyof Answers>(
  name: Name,
  query: Address,
  { skip = false } = {},
): Asked<Answers[Name]> {
  const url = `/api/${name}?${encode(query)}`;
  const [answer, setAnswer] = useState<{ url?: string; data?: Answers[Name]; error?: string }>({});
  const version = useRef("");
  version.current = useContext(RunVersion);

  useLayoutEffect(() => {
    if (skip) return;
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
        setAnswer((last) => ({ ...last, error: "The viewer is not answering. Is its command still running?" }));
        timer = setTimeout(ask, LIVE_MS);
        return;
      }
      if (left.signal.aborted) return;
      // A costly question is repeated less often, which leaves the server time to read.
      if (report) return;
      // The first answer may have waited for the run to be read, which says nothing of what the next will cost.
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
      setAnswer(reply.ok ? { url, data } : { url, error: text });
    }

    void ask();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [url, skip]);

  return { data: answer.data, error: answer.error, stale: answer.url !== url };
}
