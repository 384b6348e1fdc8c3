import { type CopiedStream, copyStream } from "@episodekit/dataset";
import { findRuns, type SavedRun } from "@episodekit/reader";
import { errorMessage } from "@episodekit/utils";
import { HTTPException } from "hono/http-exception";
import { LRUCache } from "lru-cache";
import type { RunName, RunStatus } from "./api.ts";
import { OpenRun, type OpenRunOptions } from "./open-run.ts";
import { Rankings } from "./rankings.ts";
import { idOf, spellings } from "./run-ids.ts";

/** The page draws up to 8 runs on one chart, and each of them must stay open. */
const MAX_OPEN_RUNS = 10;
/** A search for new runs is followed by a rest this many times as long. */
const REST = 8;

interface Listed {
  /** It stays, even if a run of the same name appears later. */
  readonly id: string;
  run: SavedRun;
  readonly stream?: CopiedStream & { failure?: string };
}

export function describeRun(id: string, { label, kind, model, environments, size }: SavedRun): RunName {
  return { id, path: label, kind, model: model ?? null, environments, size };
}

/** The runs at the paths that the viewer was given. A request names one by its id, never by a path. */
export class Library {
  readonly rankings: Rankings;
  readonly #paths: readonly string[];
  readonly #options: OpenRunOptions;
  readonly #listed: Listed[] = [];
  readonly #closings: Promise<void>[] = [];
  readonly #open = new LRUCache<Listed, OpenRun>({
    max: MAX_OPEN_RUNS,
    dispose: (live) => this.#closings.push(live.close()),
  });
  #restUntil = 0;

  constructor(paths: readonly string[], runs: readonly SavedRun[], options: OpenRunOptions) {
    // A stream can be opened only once.
    this.#paths = paths.filter((path) => path !== "-" && !runs.some((run) => run.path === "-" && run.label === path));
    this.#options = options;
    this.#add(runs);
    const listed = () => new Map(this.#listed.map(({ id, run, stream }) => [id, stream?.run ?? run]));
    // The index would outlive the temporary copy of a stream.
    this.rankings = new Rankings(
      listed,
      runs.some(({ path }) => path === "-") ? { ...options, index: false } : options,
    );
  }

  get names(): RunName[] {
    return this.#listed.map(({ id, run }) => describeRun(id, run));
  }

  /** Takes in the runs that have started under the paths, and the present size of the others. */
  async lookForRuns(): Promise<void> {
    const started = performance.now();
    if (started < this.#restUntil) return;
    this.#restUntil = Number.POSITIVE_INFINITY;
    // A path may be gone or empty for a while. The runs that were there stay listed, and show what is wrong.
    const found = await Promise.all(this.#paths.map((path) => findRuns(path, this.#options).catch(() => [])));
    this.#add(found.flat());
    this.#restUntil = started + (1 + REST) * (performance.now() - started);
  }

  #add(runs: readonly SavedRun[]): void {
    const known = new Map(this.#listed.map((listed) => [listed.run.path, listed]));
    const fresh = new Map<unknown, SavedRun>();
    for (const run of runs) {
      const listed = known.get(run.path);
      if (listed) listed.run = { ...run, label: listed.run.label };
      else fresh.set(run.path === "-" ? run : run.path, run);
    }
    // An id that was given out under an earlier name is taken too.
    const all = [
      ...this.#listed.map(({ id, run }) => ({ ...run, name: spellings(run).includes(id) ? run.name : id })),
      ...fresh.values(),
    ];
    for (const run of fresh.values()) {
      const stream: Listed["stream"] = run.path === "-" ? copyStream(run) : undefined;
      stream?.ended.catch((error) => Object.assign(stream, { failure: errorMessage(error) }));
      this.#listed.push({ id: idOf(run, all), run, stream });
    }
  }

  #find(id = ""): Listed {
    const exact = this.#listed.find((listed) => listed.id === id);
    const [only, other] = exact ? [exact] : this.#listed.filter(({ run }) => spellings(run).includes(id));
    if (only && !other) return only;
    const message = only
      ? `Several runs are called "${id}". Choose the one that you mean.`
      : `This viewer was not given a run called "${id}".`;
    throw new HTTPException(404, { message });
  }

  /** A run is read from the first time that it is asked for. */
  open(id: string | undefined): OpenRun {
    const listed = this.#find(id);
    const live = this.#open.get(listed);
    if (live) return live;
    const { run, stream } = listed;
    const opened = stream
      ? new OpenRun(stream.run, { ...this.#options, index: false })
      : new OpenRun(run, this.#options);
    this.#open.set(listed, opened);
    return opened;
  }

  async status(id: string | undefined): Promise<RunStatus> {
    const [listed, status] = [this.#find(id), await this.open(id).status(this.#listed.length === 1)];
    return { ...status, id: listed.id, failure: listed.stream?.failure ?? status.failure };
  }

  async close(): Promise<void> {
    this.#open.clear();
    await Promise.all([...this.#closings, this.rankings.close()]);
    await Promise.all(this.#listed.map(({ stream }) => stream?.close()));
  }
}
