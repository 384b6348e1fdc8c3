import { patch, stringifyExact } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { jsonObject, path } from "../api.ts";
import type { Client } from "./client.ts";
import type { Description, Fields } from "./describe.ts";
import type { PullFolder } from "./folder.ts";

/** Writes the run's config where upstream keeps it, and the Platform's description of the run beside it. */
export async function writeConfigs(folder: PullFolder, { run, config, fields }: Description): Promise<void> {
  const model = run.model ?? undefined;
  // Our sink uploads whole episodes, which name their environment. Other uploaders' rows may not.
  const [env] = run.environments.length === 1 && !config.episodekit && !config.env ? run.environments : [];
  const completed = patch(config, {
    episodekit: undefined,
    run: patch(isRecord(config.run) ? config.run : {}, { name: run.name ?? run.id }),
    model: config.model ?? (run.kind === "train" && model ? { name: model } : model),
    env_id: config.env_id ?? env,
  });
  const file = run.kind === "eval" ? "configs/resolved/eval.json" : "configs/orchestrator.json";
  await folder.replace(file, `${stringifyExact(completed)}\n`);
  await folder.replace("configs/platform.json", `${stringifyExact(fields)}\n`);
}

/** Writes a training run's metrics as prime-rl does, and gives the rows. */
export async function pullMetrics({ platform, signal }: Client, id: string, folder: PullFolder): Promise<Fields[]> {
  const reply = z.object({ metrics: z.array(jsonObject) });
  const rows = new Map<string, Fields>();
  // There is no cursor, and a reply may be capped. So ask for what follows the last step, until nothing later comes.
  for (let last = -1, min_step: number | undefined; ; min_step = last + 1) {
    const options = { query: { min_step }, reply, exact: true, signal };
    const { metrics } = await platform.call("GET", path`/rft/runs/${id}/metrics`, options);
    for (const row of metrics) {
      rows.set(`${stringifyExact(patch(row, { time: row._timestamp ?? row.time, _timestamp: undefined }))}\n`, row);
    }
    const highest = metrics.reduce((most, { step }) => (typeof step === "number" ? Math.max(most, step) : most), last);
    if (highest === last) break;
    last = highest;
  }
  if (rows.size > 0) await folder.replace("metrics.jsonl", [...rows.keys()].join(""));
  return [...rows.values()];
}
