import { guarded, type Request, type Routes } from "./http.ts";
import type { Store, StoredRow } from "./store.ts";
import { coded, teamOf, upload } from "./traces-upload.ts";

const FILTERS = ["run_id", "environment_id"];

export function tracesRoutes(store: Store): Routes {
  /** One copy of each id, the latest, in order of first upload. */
  function visible(request: Request) {
    const uploads = store.uploads.filter(({ teamId }) => teamId === teamOf(request));
    return {
      traces: new Map(uploads.flatMap(({ traces }) => traces.map((it) => [it.summary.trace_id, it] as const))),
      episodes: new Map(uploads.flatMap(({ episodes }) => episodes.map((it) => [it.id, it] as const))),
    };
  }

  function findEpisode(request: Request) {
    const { episodes, traces } = visible(request);
    const episode = episodes.get(request.params.id ?? "");
    if (!episode) throw coded(404, "episode_not_found", "No such episode");
    return { episode, members: summaries(traces).filter((trace) => trace.episode_id === episode.id) };
  }

  const routes: Routes = {
    "POST /traces": (request) => upload(store, request),
    "GET /traces": (request) => page(request, summaries(visible(request).traces).reverse()),
    "GET /traces/:id"(request) {
      const trace = visible(request).traces.get(request.params.id);
      if (!trace) throw coded(404, "trace_not_found", "No such trace");
      return request.url.searchParams.get("raw") === "true" ? trace.document : trace.summary;
    },
    "GET /episodes": (request) => page(request, summaries(visible(request).episodes).reverse()),
    "GET /episodes/:id"(request) {
      const { episode, members } = findEpisode(request);
      const traces = {
        trace_count: members.length,
        total_tokens: 0,
        total_duration_ms: 0,
        any_trace_error: members.some(({ execution }) => (execution as StoredRow).has_error),
        agent_names: [...new Set(members.flatMap(({ agent_name }) => agent_name ?? []))],
      };
      return { ...episode.summary, traces };
    },
    "GET /episodes/:id/traces": (request) => page(request, findEpisode(request).members),
  };

  return guarded(routes, ({ headers }) => {
    if (headers.authorization !== `Bearer ${store.apiKey}`) throw coded(401, "unauthenticated", "Invalid API key");
    if (!store.tracesEnabled) throw coded(403, "service_not_enabled", "Traces is not enabled for this account");
  });
}

const summaries = (stored: ReadonlyMap<unknown, { summary: StoredRow }>) =>
  [...stored.values()].map((it) => it.summary);

function page({ url }: Request, rows: readonly StoredRow[]) {
  const { limit = "20", cursor = "0", ...filters } = Object.fromEntries(url.searchParams);
  const unknown = Object.keys(filters).find((name) => !FILTERS.includes(name));
  if (unknown) throw coded(400, "invalid_filter", `The emulator does not filter by ${unknown}`);
  if (!/^([1-9]\d?|100)$/.test(limit)) throw coded(400, "invalid_filter", "limit is from 1 to 100");
  if (!/^\d+$/.test(cursor)) throw coded(400, "invalid_cursor", "Unknown cursor");

  const found = rows.filter((row) => Object.entries(filters).every(([name, value]) => row[name] === value));
  const end = Number(cursor) + Number(limit);
  return { items: found.slice(Number(cursor), end), next_cursor: end < found.length ? `${end}` : null };
}
