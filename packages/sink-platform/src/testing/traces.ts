import { patch } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { guarded, type Request, type Routes } from "./http.ts";
import type { Store, StoredEpisode, StoredRow } from "./store.ts";
import { type Catalog, catalogOf, type IndexedTrace } from "./traces-catalog.ts";
import { byContext, byOrigin, byResult, byStep, equals, type Filters, filtered, page } from "./traces-query.ts";
import { runRoutes } from "./traces-runs.ts";
import { coded, teamOf, upload } from "./traces-upload.ts";

const TRACE_FILTERS: Filters<IndexedTrace> = {
  ...byOrigin,
  ...byResult,
  ...byContext,
  model_id: equals("model", "id"),
  model_provider: equals("model", "provider"),
  task_id: equals("task_id"),
  outcome: equals("score", "outcome"),
  is_truncated: equals("execution", "is_truncated"),
};

const SORT_KEYS: Readonly<Record<string, (trace: IndexedTrace) => number>> = {
  created_at: ({ summary }) => Date.parse(`${summary.created_at}`),
  reward: ({ reward }) => reward ?? -Number.MAX_VALUE,
  duration_ms: ({ summary }) => Number(summary.duration_ms),
};

export function tracesRoutes(store: Store): Routes {
  let cached: { key: string; catalog: Catalog } | undefined;

  function visible(request: Request): Catalog {
    const key = `${store.uploads.length} ${teamOf(request)}`;
    if (cached?.key !== key) {
      cached = { key, catalog: catalogOf(store.uploads.filter(({ teamId }) => teamId === teamOf(request))) };
    }
    return cached.catalog;
  }

  function findEpisode(request: Request) {
    const { episodes, members } = visible(request);
    const episode = episodes.get(request.params.id ?? "");
    if (!episode) throw coded(404, "episode_not_found", "No such episode");
    return { episode, members: members.get(episode.id) ?? [] };
  }

  function findTrace(request: Request) {
    const trace = visible(request).traces.get(request.params.id ?? "");
    if (!trace) throw coded(404, "trace_not_found", "No such trace");
    return trace;
  }

  const routes: Routes = {
    ...runRoutes(visible),
    "POST /traces": (request) => upload(store, request),
    "GET /traces": (request) => pageOfTraces(request, visible(request).traces.values()),
    "GET /traces/:id": (request) => findTrace(request)[wantsRaw(request) ? "document" : "summary"],

    "GET /traces/:id/nodes"(request) {
      const nodes = (findTrace(request).trace?.nodes ?? []).map(
        ({ parent, timestamp, sampled, message }, node_idx) => ({
          node_idx,
          parent_idx: parent ?? null,
          timestamp: timestamp ?? null,
          sampled,
          message,
        }),
      );
      const found = filtered(request, nodes, {
        role: ({ message }, role) => message.role === role,
        sampled: ({ sampled }, value) => `${sampled}` === value,
        after: ({ node_idx }, value) => node_idx > Number(value),
      });
      return { ...page(request, found), partial_index: false };
    },

    "GET /traces/:id/calls"(request) {
      const calls = (findTrace(request).trace?.calls ?? []).map((call, call_idx) => ({
        call_idx,
        node_idx: call.node ?? null,
        time_start: call.time?.start ?? null,
        time_end: call.time?.end ?? null,
        model: call.model ?? null,
        endpoint: call.endpoint ?? null,
        finish_reason: call.finish_reason ?? null,
      }));
      const found = filtered(request, calls, {
        model: ({ model }, value) => model === value,
        finish_reason: ({ finish_reason }, value) => finish_reason === value,
      });
      return { ...page(request, found), partial_index: false };
    },

    "GET /episodes"(request) {
      const catalog = visible(request);
      return page(request, summaries(filtered(request, catalog.episodes.values(), episodeFilters(catalog))));
    },

    "GET /episodes/:id"(request) {
      const { episode, members } = findEpisode(request);
      if (wantsRaw(request)) return envelopeOf(episode);
      const rows = summaries(members);
      const total = (key: string) => rows.reduce((sum, row) => sum + Number(row[key]), 0);
      const traces = {
        trace_count: rows.length,
        total_tokens: total("total_tokens"),
        total_duration_ms: total("duration_ms"),
        any_trace_error: rows.some(({ execution }) => Object(execution).has_error),
        agent_names: [...new Set(rows.flatMap(({ agent_name }) => agent_name ?? []))],
      };
      return { ...episode.summary, traces };
    },

    "GET /episodes/:id/traces": (request) => pageOfTraces(request, findEpisode(request).members),
  };

  return guarded(routes, ({ headers }) => {
    if (headers.authorization !== `Bearer ${store.apiKey}`) throw coded(401, "unauthenticated", "Invalid API key");
    if (!store.tracesEnabled) throw coded(403, "service_not_enabled", "Traces is not enabled for this account");
  });
}

const wantsRaw = ({ url }: Request) => url.searchParams.get("raw") === "true";

const summaries = (stored: readonly { summary: StoredRow }[]) => stored.map(({ summary }) => summary);

function pageOfTraces(request: Request, traces: Iterable<IndexedTrace>) {
  const keyOf = SORT_KEYS[request.url.searchParams.get("sort") ?? "created_at"];
  if (!keyOf) throw coded(400, "invalid_filter", `sort is one of ${Object.keys(SORT_KEYS).join(", ")}`);
  const found = filtered(request, traces, TRACE_FILTERS, "sort");
  return page(request, summaries(found.sort((a, b) => keyOf(b) - keyOf(a))));
}

/** An episode has no step or context of its own, so those filters go through its traces. */
function episodeFilters({ members }: Catalog): Filters<StoredEpisode> {
  const throughTraces = Object.entries({ ...byStep, ...byContext }).map(([filter, test]) => [
    filter,
    ({ id }: StoredEpisode, value: string, name: string) => members.get(id)?.some((it) => test(it, value, name)),
  ]);
  return {
    ...byOrigin,
    ...Object.fromEntries(throughTraces),
    outcome: equals("outcome"),
    has_error: equals("has_error"),
  };
}

/** The episode as it was uploaded, with the ids of its traces in their place. */
function envelopeOf({ line }: StoredEpisode) {
  if (line === undefined) throw coded(404, "episode_not_found", "The emulator keeps no bodies");
  const episode = parseExact(line) as { traces: unknown[] };
  return patch(episode, { traces: episode.traces.map((trace) => Object(trace).id) });
}
