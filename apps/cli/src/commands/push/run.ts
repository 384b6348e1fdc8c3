import { parquetRows as parquet } from "@episodekit/dataset";
import { type PushOptions, type PushProgress, push, pushPending } from "@episodekit/push";
import { loadSources } from "@episodekit/sources";
import { StartError, starting } from "../../exit.ts";
import { catchInterrupt } from "../../interrupt.ts";
import { counted } from "../../output.ts";
import { showProgress } from "../../progress.ts";
import { deliveryOptions, exitSoon, rethrow } from "./delivery.ts";
import type { PushFlags } from "./flags.ts";
import { conclude } from "./outcome.ts";

export async function run(paths: readonly string[], flags: PushFlags): Promise<void> {
  const { options: shared, fields } = await deliveryOptions(flags);
  const needsPath = flags.fresh ? "--fresh" : flags.follow && "--follow";
  if (needsPath && paths.length === 0) throw new StartError(`${needsPath} needs a PATH.`);

  const sources = await starting(() => loadSources(flags.source));
  let latest: PushProgress = { episodes: 0, pending: 0 };
  const stopProgress = showProgress(() => ({
    fraction: latest.fraction,
    text: `${counted(latest.episodes, "episode")}, ${latest.pending.toLocaleString("en")} pending`,
  }));
  const options: PushOptions = {
    ...shared,
    parquet,
    sources,
    follow: flags.follow,
    signal: catchInterrupt().signal,
    onProgress: process.stderr.isTTY ? (progress) => (latest = progress) : undefined,
    onResult: (result) => conclude(result, flags),
  };
  try {
    await (paths.length > 0 ? push(paths, options) : pushPending(options)).catch(rethrow);
    if (!options.signal?.aborted && fields.problem) throw new StartError(fields.problem);
  } finally {
    stopProgress();
    exitSoon();
  }
}
