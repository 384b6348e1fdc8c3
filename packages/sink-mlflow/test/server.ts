import { posix } from "node:path";
import { decodeSpans, startServer } from "@episodekit/testkit";

const json = (value, status = 200) => ({ status, body: JSON.stringify(value) });
const refuse = (status, error_code, message = "") => json({ error_code, message }, status);
const invalid = (message) => refuse(400, "INVALID_PARAMETER_VALUE", message);
const missing = () => refuse(404, "RESOURCE_DOES_NOT_EXIST");

const isKey = (key) =>
  /^[\p{L}\p{N}_.:/ -]{1,250}$/u.test(key) && posix.normalize(key) === key && !/^(\/|\.\.|\.$)|\/$/.test(key);

/** Enough of MLflow, with its limits, to misbehave on demand. `npm run test:interop` uses the real server. */
export async function startMlflow() {
  const [experiments, runs, spans] = [[], [], new Map()];
  const pairs = (record) => Object.entries(record).map(([key, value]) => ({ key, value }));
  const record = (list = []) => Object.fromEntries(list.map(({ key, value }) => [key, value]));
  const shown = ({ info, params, tags, metrics }) => ({
    info,
    data: { params: pairs(params), tags: pairs(tags), metrics: pairs(record(metrics)) },
  });
  const found = (experiment) => (experiment ? json({ experiment }) : missing());

  const routes = {
    "experiments/get": ({ experiment_id }) => found(experiments[experiment_id]),
    "experiments/get-by-name": ({ experiment_name }) => found(experiments.find(({ name }) => name === experiment_name)),
    "experiments/create"({ name }) {
      if (experiments.some((it) => it.name === name)) return refuse(400, "RESOURCE_ALREADY_EXISTS");
      experiments.push({ name, experiment_id: `${experiments.length}`, lifecycle_stage: "active" });
      return json(experiments.at(-1));
    },
    "runs/create"({ tags, ...given }) {
      const info = {
        ...given,
        run_id: `${runs.length + 1}`.padStart(32, "0"),
        status: "RUNNING",
        lifecycle_stage: "active",
      };
      runs.push({ info, tags: record(tags), params: {}, metrics: [], traces: new Set() });
      return json({ run: shown(runs.at(-1)) });
    },
    "runs/search"({ experiment_ids, filter }) {
      const [, key, value] = /^tags\.`(.+)` = '(\w+)'$/.exec(filter);
      const active = runs.filter(
        ({ info }) => experiment_ids.includes(info.experiment_id) && info.lifecycle_stage === "active",
      );
      return json({ runs: active.filter(({ tags }) => tags[key] === value).map(shown) });
    },
    "runs/get": (_, run) => (run ? json({ run: shown(run) }) : missing()),
    "runs/update": (changes, run) => void Object.assign(run.info, changes),
    "runs/delete": (_, run) => void Object.assign(run.info, { lifecycle_stage: "deleted" }),
    "runs/log-batch"({ metrics = [], params = [], tags = [] }, run) {
      if (metrics.length > 1000 || params.length + tags.length > 100) return invalid("too many");
      if (![...metrics, ...params, ...tags].every(({ key }) => isKey(key))) return invalid("bad key");
      if (params.some(({ key, value }) => (run.params[key] ?? value) !== value || value.length > 6000))
        return invalid("bad value");
      Object.assign(run.params, record(params));
      Object.assign(run.tags, record(tags));
      run.metrics = [...new Map([...run.metrics, ...metrics].map((it) => [JSON.stringify(it), it])).values()];
    },
    "traces/link-to-run"({ trace_ids }, run) {
      if (trace_ids.length > 100) return invalid("too many");
      for (const id of trace_ids) run.traces.add(id);
    },
  };

  function answer(request) {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (pathname === "/v1/traces") {
      for (const span of decodeSpans(request)) spans.set(span.traceId + span.spanId, span);
      return;
    }
    if (request.body.length > 1_000_000) return invalid("too large");
    const fields = request.body.length > 0 ? JSON.parse(request.body) : Object.fromEntries(searchParams);
    const run = runs.find(({ info }) => info.run_id === fields.run_id);
    return routes[pathname.replace("/api/2.0/mlflow/", "")](fields, run) ?? json({});
  }

  /** The attributes of the root spans that are linked to a run. */
  const rootsOf = ({ traces }) =>
    [...spans.values()].filter((it) => !it.parentSpanId && traces.has(`tr-${it.traceId}`)).map((it) => it.attributes);
  return Object.assign(await startServer(answer), { experiments, runs, spans, answer, rootsOf });
}
