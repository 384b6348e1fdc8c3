import { SinkError } from "@episodekit/sink";
import * as z from "zod";
import { isHosted, path } from "../api.ts";
import type { Settings } from "../config/settings.ts";
import { refusedWith } from "../http.ts";
import type { Upload } from "../upload.ts";
import {
  configOf,
  createOnRecord,
  isOpenStatus,
  type Lifecycle,
  tasksetsOf,
  unlessClosed,
  unlessUnreadable,
} from "./lifecycle.ts";

const created = z.object({ run: z.object({ id: z.string().min(1) }) });
const described = z.object({ run: z.object({ status: z.string().transform(isOpenStatus) }) });

/** Throws if the Platform would create no training run for these settings. */
export function checkCanCreate({ trainingUrl, team }: Settings): void {
  if (isHosted(trainingUrl)) throw new SinkError("fatal", `${trainingUrl} serves only a launcher's run. Set RUN_ID`);
  if (!team) throw new SinkError("fatal", "a training run needs a team. Set PRIME_TEAM_ID, or team=ID");
}

export function trainingLifecycle(upload: Upload): Lifecycle {
  const { platform, run, settings } = upload;
  const pageOf = (id: string) => settings.frontendUrl + path`/dashboard/training/${id}`;

  /** A whole number of the config, wherever prime-rl's files keep it. */
  function configured(key: string): number | undefined {
    const config = configOf(upload);
    const places = [config, config?.orchestrator, config?.trainer];
    return places.map((place) => Object(place)[key]).find((value) => Number.isSafeInteger(value) && value >= 0);
  }

  /** Each source of tasks has a group size of its own, and prime-rl tells the Platform the largest. */
  function groupSize(): number | undefined {
    const config = configOf(upload);
    const train = Object(config?.train ?? Object(config?.orchestrator).train);
    const fallback = train.group_size ?? configured("group_size");
    const sources = [train.source ?? train.env ?? []].flat();
    const sizes = (sources.length > 0 ? sources : [{}]).map((source) => Object(source).group_size ?? fallback);
    return sizes.some(Number.isSafeInteger) ? Math.max(...sizes.filter(Number.isSafeInteger)) : undefined;
  }

  return {
    pageOf,

    async create(signal) {
      checkCanCreate(settings);
      const json = {
        base_model: run.model || "unknown",
        max_steps: configured("max_steps") ?? 0,
        environments: tasksetsOf(upload).map((id) => ({ id })),
        team_id: settings.team,
        name: run.name,
        batch_size: configured("batch_size"),
        rollouts_per_example: configured("rollouts_per_example") ?? groupSize(),
        seq_len: configured("seq_len"),
        run_config: configOf(upload),
      };
      // Nothing lists external runs, so an unanswered create can only be reported.
      const { doubtfulCreates } = upload.state;
      const send = () => platform.call("POST", "/rft/external-runs", { json, reply: created, signal });
      const { id } = (await createOnRecord(upload, send)).run;
      if (doubtfulCreates > 0) {
        const runs = doubtfulCreates === 1 ? "an empty training run" : `up to ${doubtfulCreates} empty training runs`;
        upload.warn(
          `a create request got no answer, so the Platform may also list ${runs} named ${run.name}. Ours is ${id}`,
        );
      }
      return { id, url: pageOf(id) };
    },

    async isOpen(id, signal) {
      const reply = await platform
        .call("GET", path`/rft/runs/${id}`, { reply: described, signal })
        .catch(unlessUnreadable);
      return reply?.run.status;
    },

    async finish(id, { status, error }, signal) {
      const mark = (json: unknown) =>
        platform.call("PUT", path`/rft/external-runs/${id}/status`, { json, signal }).catch(unlessClosed);

      // The failure of an attached run is its launcher's to mark.
      if (upload.attached && status !== "completed") return;
      await upload.save({ ending: true });
      if (status === "completed") {
        await platform
          .call("POST", "/rft/finalize", { json: { run_id: id, exit_code: 0 }, signal })
          .catch((failure) => {
            const refused = refusedWith(failure, 400, 404, 422, 500) && !platform.hosted;
            return refused ? mark({ status }) : unlessClosed(failure);
          });
      } else {
        // The API knows no other failure, so a cancellation is told in words, as prime-runs tells it.
        const error_message = (status === "cancelled" ? "cancelled: " : "") + (error || status);
        await mark({ status: "failed", error_message });
      }
    },
  };
}
