import { groupBy } from "@episodekit/utils";
import * as z from "zod";
import { query, type Request, type Routes } from "./http.ts";
import type { Catalog, IndexedTrace } from "./traces-catalog.ts";
import { byResult, byStep, byTime, filtered, page } from "./traces-query.ts";
import { coded } from "./traces-upload.ts";

export const USER_ID = "emulator-user";

const search = z.object({
  query: z.string().min(3).max(256),
  field: z.enum(["content", "reasoning_content", "tool_calls"]).default("content"),
  role: z.string().optional(),
});

/** Traces stores no runs: a run is the sum of the traces that name it. */
export function runRoutes(visible: (request: Request) => Catalog): Routes {
  const tracesOf = (request: Request) =>
    [...visible(request).traces.values()].filter(({ summary }) => summary.run_id === request.params.id);

  return {
    "GET /runs"(request) {
      const traces = filtered<IndexedTrace>(
        request,
        visible(request).traces.values(),
        byTime,
        "run_type",
        "created_by",
      );
      const runs = [...groupBy(traces, ({ summary }) => summary.run_id)].flatMap(([id, own]) =>
        id ? summarize(own) : [],
      );
      const byRun = {
        run_type: ({ context }: { context: unknown }, type: string) => (Object(context).run_type ?? "unknown") === type,
        created_by: (_: unknown, user: string) => user === USER_ID,
      };
      return page(request, filtered(request, runs, byRun, ...Object.keys(byTime)));
    },

    "GET /runs/:id"(request) {
      const traces = tracesOf(request);
      if (traces.length === 0) throw coded(404, "run_not_found", "No such run");
      return summarize(traces);
    },

    "GET /runs/:id/steps": (request) => stepsOf(tracesOf(request)),

    "GET /runs/:id/search"(request) {
      const wanted = query(request, search);
      const traces = filtered(request, tracesOf(request), { ...byStep, ...byResult }, ...Object.keys(search.shape));
      const coverage = { examined_traces: traces.length, unindexed_trace_ids: [], partial_index: false };
      const matches = traces.flatMap((trace) => matchesIn(trace, wanted));
      return { ...page(request, matches), coverage: request.url.searchParams.has("cursor") ? null : coverage };
    },
  };
}

const distinct = <T>(values: readonly T[]) => [...new Set(values)].filter((value) => value !== null);

function totals(traces: readonly IndexedTrace[]) {
  const rewards = traces.flatMap(({ reward }) => reward ?? []);
  return {
    trace_count: traces.length,
    episode_count: distinct(traces.map(({ summary }) => summary.episode_id)).length,
    avg_reward: rewards.length > 0 ? rewards.reduce((sum, reward) => sum + reward) / rewards.length : null,
  };
}

function stepsOf(traces: readonly IndexedTrace[]) {
  const items = [...groupBy(traces, ({ step }) => step)]
    .flatMap(([step, own]) => (step === null ? [] : { step, ...totals(own) }))
    .sort((a, b) => a.step - b.step);
  return { step_min: items[0]?.step ?? null, step_max: items.at(-1)?.step ?? null, step_count: items.length, items };
}

function summarize(traces: readonly IndexedTrace[]) {
  const rows = traces.map(({ summary }) => summary);
  const created = rows.map(({ created_at }) => created_at).sort();
  const { items: _, ...steps } = stepsOf(traces);
  return {
    run_id: rows[0]?.run_id,
    first_trace_created_at: created[0],
    last_trace_created_at: created.at(-1),
    last_trace_ingested_at: rows[0]?.ingested_at,
    ...totals(traces),
    ...steps,
    has_error: rows.some(({ execution }) => Object(execution).has_error),
    first_user_id: USER_ID,
    environment_ids: distinct(rows.map(({ environment_id }) => environment_id)),
    model_ids: distinct(rows.map(({ model }) => Object(model).id)),
    context: rows[0]?.context,
  };
}

/** The first match in each node. Offsets count code points. */
function matchesIn({ trace, summary }: IndexedTrace, { query, field, role }: z.output<typeof search>) {
  return (trace?.nodes ?? []).flatMap(({ message }, node_idx) => {
    const value: unknown = Object(message)[field] ?? "";
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const at = text.indexOf(query);
    if (at < 0 || (role && message.role !== role)) return [];
    const match_start = [...text.slice(0, at)].length;
    const { trace_id, upload_id, episode_id } = summary;
    const place = { trace_id, upload_id, episode_id, generation: 1, node_idx, role: message.role, field };
    const match = { match_start, match_end: match_start + [...query].length, excerpt: text, excerpt_start: 0 };
    return { ...place, ...match, representation: typeof value === "string" ? "text" : "json" };
  });
}
