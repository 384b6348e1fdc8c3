import { hasStatus } from "@episodekit/http";
import { NAME_TRACES } from "../config/settings.ts";
import { codeOf } from "../http.ts";
import { caveats, claimedEpisodes, sampledSteps, thinnedSteps } from "./claims.ts";
import { Client } from "./client.ts";
import { describe } from "./describe.ts";
import { PullFolder } from "./folder.ts";
import { pullEvaluationTable, pullTrainingTable } from "./from-table.ts";
import { TracesDownload } from "./from-traces.ts";
import { pullMetrics, writeConfigs } from "./run-files.ts";
import type { PullOptions, PullResult } from "./types.ts";

/**
 * Downloads an evaluation or a training run, with its config and metrics, into a run folder. The same call again
 * resumes, and fetches only what is missing. It rejects if the Platform stays unreachable or `signal` aborts, and
 * with the code `ERR_EPISODEKIT_USAGE` for a bad key, an unknown id, or a folder that is unusable or in use.
 */
export async function pull(id: string, options: PullOptions): Promise<PullResult> {
  const client = new Client(options);
  const folder = new PullFolder(options.out);
  try {
    return await pullRun(client, id, folder, options);
  } finally {
    await folder.close();
    await client.close();
  }
}

async function pullRun(
  client: Client,
  id: string,
  folder: PullFolder,
  { out, onProgress }: PullOptions,
): Promise<PullResult> {
  const description = await describe(client, id);
  const { run } = description;
  const claimed = claimedEpisodes(description);
  let expected = claimed ?? null;
  folder.onAppend = () => onProgress?.({ episodes: folder.episodeIds.size, expected });
  await folder.open({ id, root: client.platform.root });
  const had = folder.episodeIds.size;
  await writeConfigs(folder, description);
  const metrics = run.kind === "train" ? await pullMetrics(client, id, folder) : [];

  const notes = [...caveats(description)];
  const faults: string[] = [];
  const traces = client.traces && new TracesDownload(client.traces, id, folder, client.signal);
  const traced = await traces?.count().catch((error) => (hasStatus(error, 403, 404) ? error : Promise.reject(error)));
  let missingRows = 0;
  let sample = thinnedSteps(description);
  if (typeof traced === "number") {
    expected = Math.max(expected ?? 0, traced);
    // Only our own sink's claim counts the episodes that have no trace.
    const allTraced = description.config.episodekit && claimed !== undefined && traced >= claimed;
    await traces?.pull(description, { traceless: !allTraced });
  } else if (run.kind === "eval") {
    missingRows = await pullEvaluationTable(client, id, folder);
  } else {
    const table = await pullTrainingTable(client, id, folder);
    sample = sampledSteps(table.steps, [table.latestStep, ...metrics.map(({ step }) => step)]) ?? sample;
    missingRows = table.missingRows;
  }
  if (sample) notes.push(sample);

  const got = () => folder.episodeIds.size;
  if (typeof traced !== "number" && got() < (claimed ?? 1)) {
    // Traces knows no run whose episodes all lack traces.
    if (!traced) faults.push(`Traces may hold episodes, but ${NAME_TRACES}.`);
    else if (codeOf(traced) === "run_not_found") await traces?.pull(description, { traceless: true });
    else if (codeOf(traced) !== "service_not_enabled")
      faults.push(`Traces may hold episodes, and cannot be read: ${traced.message}.`);
  }

  const unreadable = traces?.unreadable ?? [];
  if (unreadable.length > 0)
    faults.push(`Traces lists, and does not serve whole, ${unreadable.length}: ${unreadable.slice(0, 5).join(", ")}.`);
  if (missingRows > 0) faults.push(`The legacy table served ${missingRows} fewer rows than it counts.`);
  if (got() < (expected ?? 0)) faults.push(`The run claims ${expected} episodes, and the Platform gave ${got()}.`);
  else if (got() === 0 && claimed === undefined)
    notes.push("The Platform gave no episodes. Traces shows a run only to its owner: check the team.");
  return {
    ...run,
    out,
    route: typeof traced === "number" ? "traces" : "legacy",
    episodes: got(),
    added: got() - had,
    expected,
    metrics: metrics.length,
    complete: faults.length === 0,
    notes: [...faults, ...notes],
  };
}
