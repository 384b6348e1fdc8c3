import { asKind, hasStatus } from "@episodekit/http";
import type { End } from "@episodekit/sink";
import * as z from "zod";
import { path, unwrapped } from "../api.ts";
import type { Upload } from "../upload.ts";
import { configOf, tasksetsOf } from "./config.ts";
import {
  ignoreClosed,
  ignoreUnreadable,
  isOpenStatus,
  isOurs,
  type Lifecycle,
  ownMetadata,
  trackCreate,
} from "./lifecycle.ts";
import { evaluationShape, listEvaluations } from "./listing.ts";

const MAX_ERROR_CHARACTERS = 4096;
const UNNAMED_ENVIRONMENT = "unknown";

const environment = unwrapped(z.object({ id: z.string().min(1) }));

export function evaluationLifecycle(upload: Upload): Lifecycle {
  const { platform, run, settings } = upload;
  const pageOf = (id: string) => settings.frontendUrl + path`/dashboard/evaluations/${id}`;
  const environmentIds = new Map<string, string>();

  async function resolve(name: string, signal: AbortSignal) {
    const [, owner, slug] = /^([^/]+)\/([^@]+)/.exec(name) ?? [];
    if (!owner || !slug) {
      const json = { name, team_id: settings.team };
      return platform.call("POST", "/environmentshub/resolve", { json, reply: environment, signal });
    }
    const latest = path`/environmentshub/${owner}/${slug}/@latest`;
    return platform.call("GET", latest, { reply: environment, signal }).catch((error) => {
      throw hasStatus(error, 404)
        ? asKind("fatal", error, `If the hub has no ${name}, name another with --env`)
        : error;
    });
  }

  /** The evaluation that an unanswered create made, if it made one. */
  async function findOurs(environment_id: string | undefined, signal: AbortSignal) {
    for await (const listed of listEvaluations(platform, { team_id: settings.team, environment_id }, signal)) {
      const read = () =>
        platform.call("GET", path`/evaluations/${listed.evaluation_id}`, { reply: evaluationShape, signal });
      const found = !listed.metadata && listed.name === run.name ? await read() : listed;
      if (isOurs(upload, found.metadata)) return found;
    }
    return undefined;
  }

  /** The dashboard reads `model`, `num_examples` and `rollouts_per_example`. An update replaces the whole. */
  function metadata(end?: End) {
    const { tasks = 0, episodes = 0 } = end?.summary ?? {};
    const sizes = tasks > 0 && { num_examples: tasks, rollouts_per_example: Math.ceil(episodes / tasks) };
    const model = run.model && { model: run.model };
    return { ...sizes, ...configOf(run), ...model, episodekit: { ...ownMetadata(upload), account: end?.account } };
  }

  async function status(id: string, signal: AbortSignal) {
    const reply = z.object({ status: z.string() });
    return (await platform.call("GET", path`/evaluations/${id}`, { reply, signal })).status;
  }

  return {
    pageOf,
    status,

    async create(signal) {
      const tasksets = tasksetsOf(run);
      const names = tasksets.length > 0 ? tasksets : [UNNAMED_ENVIRONMENT];
      for (const name of names) {
        if (!environmentIds.has(name)) environmentIds.set(name, (await resolve(name, signal)).id);
      }
      const ids = [...new Set(environmentIds.values())];
      const json = {
        name: run.name,
        environments: ids.map((id) => ({ id })),
        tags: settings.tags,
        model_name: run.model,
        dataset: names[0]?.replace(/^[^/]+\//, ""),
        framework: "verifiers",
        description: settings.description,
        metadata: metadata(),
        team_id: settings.team,
      };
      const earlier = upload.state.doubtfulCreates > 0 ? await findOurs(ids[0], signal) : undefined;
      const send = () => platform.call("POST", "/evaluations/", { json, reply: evaluationShape, signal });
      const { evaluation_id: id, viewer_url } = earlier ?? (await trackCreate(upload, send));
      if (tasksets.length === 0) {
        upload.warn(`the run names no environment, so it is filed under "${UNNAMED_ENVIRONMENT}". --env names one`);
      }
      return { id, url: viewer_url || pageOf(id) };
    },

    async finish(id, end, signal) {
      // A second finalize would queue the Platform's statistics twice.
      if (upload.state.ending && (await status(id, signal).then(isOpenStatus, ignoreUnreadable)) === false) return;
      const { avg_reward, avg_metrics, avg_error } = end.summary;
      const prime_runs = { traces_episodes_written: upload.state.traced };
      const metrics = { avg_reward: avg_reward ?? undefined, avg_metrics, avg_error, prime_runs };
      const put = (json: unknown) =>
        platform.call("PUT", path`/evaluations/${id}`, { json, signal }).catch(ignoreClosed);

      // The metadata and the failure of an attached run are its launcher's to write.
      await put({ metadata: upload.attached ? undefined : metadata(end), metrics });
      if (upload.attached && end.status !== "completed") return;
      await upload.save({ ending: true });
      if (end.status === "completed") {
        await platform
          .call("POST", path`/evaluations/${id}/finalize`, { json: { metrics }, signal })
          .catch(ignoreClosed);
      } else {
        await put({ status: end.status.toUpperCase(), error_message: end.error?.slice(0, MAX_ERROR_CHARACTERS) });
      }
    },
  };
}
