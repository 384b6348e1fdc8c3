import { hasStatus } from "@episodekit/http";
import { SinkError } from "@episodekit/sink";
import * as z from "zod";
import { isHosted, path } from "../api.ts";
import type { Settings } from "../config/settings.ts";
import type { Upload } from "../upload.ts";
import { configOf, configuredCount, groupSizeOf, tasksetsOf } from "./config.ts";
import { ignoreClosed, ignoreUnreadable, isOurs, type Lifecycle, ownMetadata, trackCreate } from "./lifecycle.ts";
import { listTrainingRuns, trainingRunShape } from "./listing.ts";

const oneRun = z.object({ run: trainingRunShape });

/** Throws if the Platform would create no training run for these settings. */
export function checkCanCreate({ trainingUrl, team }: Settings): void {
  if (isHosted(trainingUrl)) throw new SinkError("fatal", `${trainingUrl} serves only a launcher's run. Set RUN_ID`);
  if (!team) throw new SinkError("fatal", "a training run needs a team. Set PRIME_TEAM_ID, or team=ID");
}

export function trainingLifecycle(upload: Upload): Lifecycle {
  const { platform, run, settings } = upload;
  const pageOf = (id: string) => settings.frontendUrl + path`/dashboard/training/${id}`;

  /** The id of the run that an unanswered create made, if it made one. */
  async function findOurs(signal: AbortSignal): Promise<string | undefined> {
    try {
      for await (const listed of listTrainingRuns(platform, { team_id: settings.team }, signal)) {
        const read = () => platform.call("GET", path`/rft/runs/${listed.id}`, { reply: oneRun, signal });
        const found = !listed.runConfig && listed.name === run.name ? (await read()).run : listed;
        if (isOurs(upload, found.runConfig)) return found.id;
      }
    } catch (error) {
      ignoreUnreadable(error);
      upload.warn(
        `a create request got no answer, and runs cannot be listed, so an empty run named ${run.name} may be left`,
      );
    }
    return undefined;
  }

  return {
    pageOf,

    async create(signal) {
      checkCanCreate(settings);
      const json = {
        base_model: run.model || "unknown",
        max_steps: configuredCount(run, "max_steps") ?? 0,
        environments: tasksetsOf(run).map((id) => ({ id })),
        team_id: settings.team,
        name: run.name,
        batch_size: configuredCount(run, "batch_size"),
        rollouts_per_example: groupSizeOf(run),
        seq_len: configuredCount(run, "seq_len"),
        run_config: { ...configOf(run), episodekit: { ...ownMetadata(upload), every_steps: settings.everySteps } },
      };
      const earlier = upload.state.doubtfulCreates > 0 ? await findOurs(signal) : undefined;
      const send = () => platform.call("POST", "/rft/external-runs", { json, reply: oneRun, signal });
      const id = earlier ?? (await trackCreate(upload, send)).run.id;
      return { id, url: pageOf(id) };
    },

    async status(id, signal) {
      const reply = z.object({ run: z.object({ status: z.string() }) });
      return (await platform.call("GET", path`/rft/runs/${id}`, { reply, signal })).run.status;
    },

    async finish(id, { status, error }, signal) {
      const mark = (json: unknown) =>
        platform.call("PUT", path`/rft/external-runs/${id}/status`, { json, signal }).catch(ignoreClosed);

      // The failure of an attached run is its launcher's to mark.
      if (upload.attached && status !== "completed") return;
      await upload.save({ ending: true });
      if (status === "completed") {
        await platform
          .call("POST", "/rft/finalize", { json: { run_id: id, exit_code: 0 }, signal })
          .catch((failure) => {
            const refused = hasStatus(failure, 400, 404, 422, 500) && !platform.hosted;
            return refused ? mark({ status }) : ignoreClosed(failure);
          });
      } else {
        // The API knows no other failure, so a cancellation is told in words, as prime-runs tells it.
        const error_message = (status === "cancelled" ? "cancelled: " : "") + (error || status);
        await mark({ status: "failed", error_message });
      }
    },
  };
}
