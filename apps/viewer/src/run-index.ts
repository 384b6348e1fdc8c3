import { setImmediate as nextTurn } from "node:timers/promises";
import {
  digestEpisode,
  type EpisodeDigest,
  episodeTotals,
  lastReply,
  type RulesOptions,
  summaryTrace,
  type TaskDigest,
  taskLabel,
} from "@episodekit/aggregates";
import {
  type DecodeOptions,
  type EpisodeItem,
  type ProblemItem,
  type ReadItem,
  readAt,
  readRun,
  type SavedRun,
} from "@episodekit/reader";
import { describeProblem, type Episode } from "@episodekit/schema";
import type { Progress, Row, RunStatus } from "./api.ts";

/** A request takes several turns of the event loop, so the reading keeps each of its own short. */
const TURN_MS = 3;
const MAX_PROBLEMS = 20;
const REPLY_LENGTH = 120;

/** What is kept of an episode. Its messages stay on disk. */
export interface Entry extends Pick<EpisodeItem, "file" | "line" | "location"> {
  readonly ref: string;
  readonly digest: EpisodeDigest;
  readonly reply: string;
  /** Only from a stream, which cannot be read again. */
  readonly episode: Episode | undefined;
}

export interface IndexOptions extends RulesOptions, Pick<DecodeOptions, "parquet"> {
  readonly signal: AbortSignal;
}

export function toRow({ ref, digest, reply }: Entry): Row {
  const { id, env, kind, step, ok, task } = digest;
  const labels = { task: task && taskLabel(task), prompt: task?.prompt ?? "", reply };
  return { ref, id, env, kind, step, ok, ...labels, ...episodeTotals(digest) };
}

/** One run, read once in the background and then followed. Entries are only ever appended. */
export class RunIndex {
  readonly entries: Entry[] = [];
  readonly #run: SavedRun;
  readonly #options: IndexOptions;
  readonly #byRef = new Map<string, Entry>();
  readonly #tasks = new Map<string, TaskDigest>();
  readonly #seen = { agents: new Set<string>(), envs: new Set<string>(), kinds: new Set<string>() };
  readonly #problems: string[] = [];
  #hasSteps = false;
  #rejected = 0;
  #bytes = 0;
  #caughtUp = false;
  #failure: string | null = null;
  /** Resolves once the reading has stopped. It never rejects. */
  readonly stopped: Promise<void>;

  constructor(run: SavedRun, options: IndexOptions) {
    this.#run = run;
    this.#options = options;
    this.stopped = this.#read();
  }

  get #isStream(): boolean {
    return this.#run.path === "-";
  }

  async #read(): Promise<void> {
    const onBytes = (bytes: number) => {
      this.#bytes += bytes;
    };
    const onCaughtUp = () => {
      this.#caughtUp = true;
    };
    // No figure depends on advantages, so an episode does not wait for them.
    const following = { follow: true, settleMs: 0, onBytes, onCaughtUp };
    let turnStarted = performance.now();
    try {
      for await (const item of readRun(this.#run, { ...this.#options, ...following, exact: this.#isStream })) {
        if (item.type === "episode") this.#add(item);
        else this.#reject(item);
        if (performance.now() - turnStarted < TURN_MS) continue;
        await nextTurn();
        turnStarted = performance.now();
      }
    } catch (error) {
      this.#failure = error instanceof Error ? error.message : String(error);
    }
    this.#caughtUp = true;
  }

  #add({ episode, kind, step, file, line, location }: EpisodeItem): void {
    const { rules } = this.#options;
    const digest = this.#sharingTask(digestEpisode(episode, { rules, kind, step }));
    const ref = this.#byRef.has(episode.id) ? `${episode.id}~${this.entries.length + 1}` : episode.id;
    const entry = {
      ref,
      digest,
      reply: replyOf(episode),
      file,
      line,
      location,
      episode: this.#isStream ? episode : undefined,
    };
    this.entries.push(entry);
    this.#byRef.set(ref, entry);

    for (const trace of digest.traces) this.#seen.agents.add(trace.agent);
    this.#seen.envs.add(digest.env);
    this.#seen.kinds.add(digest.kind);
    this.#hasSteps ||= digest.step !== null;
  }

  /** A task's episodes keep one copy of its key and prompt between them. */
  #sharingTask(digest: EpisodeDigest): EpisodeDigest {
    const { task } = digest;
    if (!task) return digest;
    const known = this.#tasks.get(task.key);
    if (known?.prompt === task.prompt && known.index === task.index && known.name === task.name) {
      return { ...digest, task: known };
    }
    this.#tasks.set(task.key, task);
    return digest;
  }

  #reject(problem: ProblemItem): void {
    if (this.#rejected++ >= MAX_PROBLEMS) return;
    this.#problems.push(`${problem.file}:${problem.line}: ${describeProblem(problem)}`);
  }

  find(ref: string): Entry | undefined {
    return this.#byRef.get(ref);
  }

  /** Reads an episode from its file. Rejects if it is no longer there. */
  async episode({ episode, location }: Entry): Promise<Episode> {
    return episode ?? readAt(this.#run, location, this.#options);
  }

  /** The run as it is now, from its start. */
  async *readAgain(): AsyncGenerator<ReadItem> {
    if (!this.#isStream) yield* readRun(this.#run, { ...this.#options, exact: false });
  }

  get progress(): Progress {
    if (this.#caughtUp) return { busy: false, fraction: 1 };
    return { busy: true, fraction: this.#run.size > 0 ? Math.min(1, this.#bytes / this.#run.size) : 0 };
  }

  get status(): RunStatus {
    const { agents, envs, kinds } = this.#seen;
    return {
      ...this.progress,
      episodes: this.entries.length,
      agents: [...agents],
      envs: [...envs],
      kinds: [...kinds],
      hasSteps: this.#hasSteps,
      rejected: this.#rejected,
      problems: this.#problems,
      failure: this.#failure,
    };
  }
}

function replyOf(episode: Episode): string {
  const trace = summaryTrace(episode);
  // Joined to a space and cut again, which copies it: a bare slice would keep the whole reply in memory.
  return trace ? ` ${lastReply(trace).slice(0, REPLY_LENGTH)}`.slice(1) : "";
}
