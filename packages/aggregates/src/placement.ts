import type { Episode } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";

/** Where an episode stands in its run. A reader's item is one. */
export interface Placement {
  readonly kind?: "train" | "eval" | undefined;
  readonly step?: number | undefined;
}

/** The marks that a trace stream puts in a trace's `info`, latest first. */
const STEP_MARKS = ["ship", "arrival", "dispatch"];

/**
 * Whether an episode was for training or evaluation, and its step. `filed` is what its folder or its row says.
 * An evaluation belongs to the step that it evaluates. For training, `run.work.step` comes last, because that is when
 * the episode was dispatched, which can be several steps before its batch.
 */
export function placementOf(episode: Episode, filed: Placement = {}): Placement & { readonly kind: "train" | "eval" } {
  const work = episode.run?.work;
  if (work?.type === "eval") return { kind: "eval", step: work.step };

  const step = filed.step ?? markedStep(episode) ?? work?.step;
  if (work) return { kind: "train", step };
  const marked = step === undefined ? undefined : episode.traces[0]?.info.kind;
  const kind = marked === "train" || marked === "eval" ? marked : (filed.kind ?? episode.run?.type);
  return { kind: kind === "train" ? "train" : "eval", step };
}

/** The kind of the run that an episode belongs to. An evaluation during training belongs to a training run. */
export function runKind(episode: Episode, filed?: Placement): "train" | "eval" {
  return episode.run?.type === "train" ? "train" : placementOf(episode, filed).kind;
}

/** In training work, how many versions older an episode's policy is than the one that its step trains, which is step - 1. */
export function staleness(kind: string | null, step: number | null, version: number | null | undefined): number | null {
  return kind === "train" && version != null && step !== null ? Math.max(0, step - 1 - version) : null;
}

export function markedStep({ traces }: Episode, marks = STEP_MARKS): number | undefined {
  for (const name of marks) {
    for (const { info } of traces) {
      const mark = info[name];
      if (isRecord(mark) && typeof mark.step === "number" && Number.isInteger(mark.step)) return mark.step;
    }
  }
  return undefined;
}

/** How many versions old a policy may be for prime-rl to train on its tokens. */
export interface StalenessLimit {
  readonly steps: number;
  /**
   * The end of an episode's `run.work.policy` from which it becomes too old to train on. `max_off_policy_steps` drops
   * an episode whose first token is too old. `max_staleness` masks old tokens, and drops it only when none is left.
   */
  readonly countsFrom: "start" | "end";
}

/** A run's config, and those of its launches with their changes in mid-run. A reader's `SavedRun` is one. */
export interface ConfiguredRun {
  readonly config?: unknown;
  readonly attempts?: readonly { readonly config?: unknown; readonly updates: readonly unknown[] }[] | undefined;
}

/**
 * The loosest limit that a run has had, so that whatever is past it is past every one. It is undefined if any of the
 * run's configs names no limit that we know. Nothing may then be taken for too old.
 */
export function stalenessLimit({ config, attempts = [] }: ConfiguredRun = {}): StalenessLimit | undefined {
  const limits = [
    ...[config, ...attempts.flatMap((attempt) => (attempt.config === undefined ? [] : [attempt.config]))].map(limitIn),
    ...attempts.flatMap(({ updates }) => updates.flatMap(limitsInUpdate)),
  ];
  if (!limits.every((limit) => limit !== undefined)) return undefined;
  return {
    steps: Math.max(...limits.map(({ steps }) => steps)),
    countsFrom: limits.some(({ countsFrom }) => countsFrom === "end") ? "end" : "start",
  };
}

function limitIn(config: unknown): StalenessLimit | undefined {
  if (!isRecord(config)) return undefined;
  if (typeof config.max_staleness === "number") return { steps: config.max_staleness, countsFrom: "end" };
  if (typeof config.max_off_policy_steps !== "number") return undefined;
  return { steps: config.max_off_policy_steps, countsFrom: "start" };
}

/** prime-rl describes an update as a whole config, bare or under `config`, or as a list of the fields that changed. */
function limitsInUpdate(update: unknown): (StalenessLimit | undefined)[] {
  const { config = update, changes } = isRecord(update) ? update : {};
  if (limitIn(config) || !Array.isArray(changes)) return [limitIn(config)];
  return changes.flatMap((change) => {
    if (!isRecord(change) || typeof change.path !== "string") return [undefined];
    return change.path === "max_staleness" ? [limitIn({ max_staleness: change.new })] : [];
  });
}
