import { errorMessage } from "@episodekit/utils";
import type { Place } from "../runs/candidates.ts";
import { describeRun } from "../runs/describe.ts";
import type { ListedFile } from "../runs/layout.ts";
import type { DecodeOptions, SavedRun } from "../types.ts";
import { DiskPath, folderOf } from "./log-path.ts";
import { SOURCE_RUN, SourceRun } from "./source-run.ts";

export interface Claimed {
  readonly run: SavedRun;
  readonly files: readonly ListedFile[];
}

/** The run that the first source to recognise this path makes of it. */
export async function claim(
  { path, label }: Place,
  options: DecodeOptions,
  known: Partial<Pick<DiskPath, "named" | "holdsEpisodes">> = {},
): Promise<Claimed | undefined> {
  if (!options.sources?.length) return undefined;
  const place = { path, label };
  const log = Object.assign(new DiskPath(place, { root: folderOf(path) }), known);
  for (const source of options.sources) {
    try {
      if (!(await source.recognizes(log))) continue;
    } catch (cause) {
      throw new Error(`${label}: the source ${source.name} failed to look at it: ${errorMessage(cause)}`, { cause });
    }
    let sourceRun: SourceRun;
    try {
      sourceRun = new SourceRun(source, (await source.describe?.(log)) ?? {});
    } catch (error) {
      // One damaged log must not hide the others of a folder, so its fault waits for its reading.
      sourceRun = new SourceRun({ ...source, files: () => Promise.reject(error) }, {});
    }
    const { notes, reported, model, environments } = sourceRun.description;
    const files = await sourceRun.files(place);
    const start = model && environments ? { episodes: [] } : undefined;
    const run = await describeRun({ ...place, [SOURCE_RUN]: sourceRun } as Place, files, options, undefined, start);
    return { run: { ...run, source: { name: source.name, notes, reported } }, files };
  }
  return undefined;
}
