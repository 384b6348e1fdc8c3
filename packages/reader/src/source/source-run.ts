// A source's run is a list of files like any other. Each gives its records by conversion, and not by framing.
import { readdirSync, type Stats } from "node:fs";
import { join, relative, sep } from "node:path";
import { stringifyExact } from "@episodekit/schema";
import { errorMessage, isRecord } from "@episodekit/utils";
import type { RawRecord } from "../records.ts";
import type { Place } from "../runs/candidates.ts";
import { statsOf } from "../runs/disk.ts";
import type { ListedFile, RunFile } from "../runs/layout.ts";
import type { MetricsItem, ProblemItem, ReadOptions } from "../types.ts";
import type { RunDescription, Source, SourceItem } from "./contract.ts";
import { DiskPath, folderOf, type LogContext } from "./log-path.ts";

/** The key of a run's `SourceRun`. A symbol survives a spread, and is left out of JSON and of a thread's copy. */
export const SOURCE_RUN = Symbol.for("episodekit.source-run");

export const sourceRunOf = (run: object) => (run as { [SOURCE_RUN]?: SourceRun })[SOURCE_RUN];

/** How a file of a source's run is read. */
export interface Conversion {
  readonly source: Pick<Source, "name" | "version">;
  /** Every file that its episodes depend on. */
  readonly inputs: readonly string[];
  records(file: RunFile, options: ReadOptions): AsyncGenerator<RawRecord[]>;
}

export class SourceRun {
  readonly source: Source;
  readonly description: RunDescription;

  constructor(source: Source, description: RunDescription) {
    [this.source, this.description] = [source, description];
  }

  async files(run: Place): Promise<ListedFile[]> {
    const root = folderOf(run.path);
    const log = new DiskPath(run, { root });
    const listed = (paths: readonly DiskPath[], items: (file: DiskPath) => ReturnType<Source["read"]>): ListedFile => {
      const { path, label } = paths[0] ?? log;
      const inputs = paths.flatMap((input) => filesAt(input.path));
      const latest = (time: "mtimeMs" | "ctimeMs") => inputs.reduce((max, [, stats]) => Math.max(max, stats[time]), 0);
      return {
        name: relative(run.path, path).replaceAll(sep, "/"),
        path,
        label,
        role: "episodes",
        size: inputs.reduce((sum, [, { size }]) => sum + size, 0),
        inode: inputs[0]?.[1].ino ?? 0,
        modifiedMs: latest("mtimeMs"),
        changedMs: latest("ctimeMs"),
        conversion: {
          source: this.source,
          inputs: inputs.map(([input]) => input),
          records: (file, options) => convert(file, items, { ...options, root }),
        },
      };
    };
    try {
      const parts = (await this.source.files?.(log))?.map((part) => [part].flat().map((name) => log.at(name)));
      return (parts ?? [[log]]).map((paths) => listed(paths, (file) => this.source.read(file, this.description)));
    } catch (error) {
      return [
        listed([log], () => {
          throw error;
        }),
      ];
    }
  }

  async *metrics(run: Place): AsyncGenerator<MetricsItem | ProblemItem> {
    const problems: ProblemItem[] = [];
    const log = new DiskPath(run, { root: folderOf(run.path), onProblem: (problem) => problems.push(problem) });
    try {
      for await (const row of this.source.metrics?.(log) ?? []) yield { ...row, type: "metrics" };
    } catch (error) {
      const message = `its metrics cannot be read: ${errorMessage(error)}`;
      problems.push({ type: "problem", file: run.label, line: 1, code: "unreadable-file", path: "", message });
    }
    yield* problems;
  }
}

function filesAt(path: string): [string, Stats][] {
  const stats = statsOf(path);
  if (!stats?.isDirectory()) return stats ? [[path, stats]] : [];
  // A link to a folder is not followed, since it can lead back up the tree.
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
    const inner = join(path, entry.name);
    return entry.isSymbolicLink() && statsOf(inner)?.isDirectory() ? [] : filesAt(inner);
  });
}

/** A source's items as records. Their offsets only count them. */
async function* convert(
  file: RunFile,
  items: (file: DiskPath) => ReturnType<Source["read"]>,
  options: ReadOptions & Pick<LogContext, "root">,
): AsyncGenerator<RawRecord[]> {
  const { root, maxRecordBytes, maxDecompressedBytes, signal, onBytes } = options;
  const records: RawRecord[] = [];
  let count = 0;
  let line = 0;
  const add = (record: Partial<RawRecord>) =>
    records.push({ bytes: Buffer.alloc(0), offset: count++, line, file, plain: false, ...record });
  const onProblem = (problem: ProblemItem) => add({ fault: problem.message, problem });
  try {
    const log = new DiskPath(file, { root, maxRecordBytes, maxDecompressedBytes, onProblem });
    for await (const item of items(log)) {
      if (signal?.aborted) return;
      line = item?.line ?? line + 1;
      add(recordOf(item));
      yield records.splice(0);
    }
  } catch (error) {
    add({ line: line + 1, fault: errorMessage(error), fileFault: true });
  }
  onBytes?.((file as ListedFile).size);
  yield records;
}

function recordOf(item: SourceItem): Partial<RawRecord> {
  if (isRecord(item) && "problem" in item) return { fault: String(item.problem) };
  if (!isRecord(item?.episode))
    return { fault: "the source gave something that is neither { episode } nor { problem }" };
  try {
    return { bytes: Buffer.from(stringifyExact(item.episode)) };
  } catch (error) {
    return { fault: errorMessage(error) };
  }
}
