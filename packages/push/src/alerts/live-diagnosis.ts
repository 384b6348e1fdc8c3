import { digestEpisode, digestSignals, type Finding, RunDiagnosis } from "@episodekit/aggregates";
import type { SavedRun } from "@episodekit/reader";
import { type FollowSettledOptions, followSettled } from "@episodekit/reader/follow";
import type { Redactor } from "@episodekit/redact";

/**
 * How many steps an episode may wait for its annotations before it is judged without them. Delivery waits much longer,
 * and longest for the groups that are never trained on, which are all that a model that has died makes.
 */
const WAIT_STEPS = 2;
/** An evaluation has no steps, so it is examined each time it has grown by this share. */
const GROWTH = 0.25;
const FIRST_EPISODES = 32;

interface LiveOptions extends Required<Pick<FollowSettledOptions, "schedule" | "ended">> {
  readonly redactor: Redactor;
  readonly onFindings: (findings: readonly Finding[]) => void;
}

/** Follows a run, and examines it whenever a step is complete, and at its end. It throws if a resume rewrites the run. */
export async function diagnoseLive(
  run: SavedRun,
  { schedule, ended, redactor, onFindings }: LiveOptions,
): Promise<void> {
  // The label stays the same through a rename, so that incidents are known again.
  const diagnosed = { ...run, label: "run" };
  const diagnosis = new RunDiagnosis();
  /** The episodes of a step that is still filling are not a fair sample of it: the failed ones come first. */
  const filling = new Map<number, (() => void)[]>();
  let [episodes, examined, isDue] = [0, 0, false];

  function addUpTo(last: number): void {
    for (const [step, adds] of [...filling].filter(([step]) => step <= last).sort(([a], [b]) => a - b)) {
      filling.delete(step);
      for (const add of adds) add();
      isDue = true;
    }
  }
  const wait: typeof schedule.wait = (...args) => {
    if (isDue || episodes >= Math.max(FIRST_EPISODES, examined * (1 + GROWTH))) {
      [examined, isDue] = [episodes, false];
      onFindings(diagnosis.report().findings);
    }
    return schedule.wait(...args);
  };

  let reached = Number.NEGATIVE_INFINITY;
  const onStep = (step: number) => {
    reached = step;
    addUpTo(step - WAIT_STEPS);
  };
  const options = {
    exact: false,
    metrics: run.kind === "train",
    ended,
    schedule: { wait },
    maxWaitSteps: WAIT_STEPS,
    onStep,
  };
  for await (const item of followSettled(run, options)) {
    if (item.type === "metrics") {
      diagnosis.addMetrics(item, diagnosed);
      isDue ||= item.step !== undefined;
    }
    if (item.type !== "episode") continue;
    // A finding quotes the start of an error, and a secret that is cut in two could no longer be found.
    const episode = redactor.episode(item.episode);
    const { kind, step } = item;
    const [digest, signals] = [digestEpisode(episode, { kind, step }), digestSignals(episode)];
    const add = () => void diagnosis.add(digest, signals, diagnosed);
    if (run.kind === "eval" || step === undefined) {
      add();
      episodes++;
      continue;
    }
    const adds = filling.get(step) ?? [];
    filling.set(step, adds);
    adds.push(add);
    if (kind === "train" && step > reached) onStep(step);
  }
  addUpTo(Number.POSITIVE_INFINITY);
  onFindings(diagnosis.report().findings);
}
