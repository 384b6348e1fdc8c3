import { isRawObject, membersOf, numberOf, type RawObject } from "../exact/raw.ts";
import type { RecordProblem } from "../normalize/validate.ts";

/** Whether a record, after its adapters, is meant as an episode. If so, validation can name what is wrong with it. */
export function claimsToBeEpisode(record: RawObject): boolean {
  const { task, traces } = record;
  if (isRawObject(task) && "data" in task) return true;
  if (!Array.isArray(traces)) return "id" in record && "env" in record && "traces" in record;
  return traces.some((trace) => "task" in membersOf(trace)) || ["env", "ok", "errors"].some((key) => key in record);
}

const METRICS = "a row of metrics";

/** The neighbours of episode files, each with the sets of keys that give it away. */
const LOOKALIKES: readonly [what: string, ...keys: string[][]][] = [
  ["a page of samples, each of which is a record", ["samples"]],
  ["a row of a trace stream's index", ["chunk", "offset"]],
  ["an annotation of a trace", ["trace_id", "branches"], ["trace_id", "info"]],
  ["a run's metadata or summary", ["avg_reward"], ["rollouts_per_example"]],
  ["a run's config", ["model", "env"], ["model", "taskset"], ["model", "client"], ["model", "sampling"]],
  ["a chat transcript", ["messages"], ["conversations"]],
  ["a prompt and a completion with no reward", ["prompt", "completion"]],
  ["a rollout whose messages are not under `prompt` and `completion`", ["reward", "prompt"], ["reward", "completion"]],
  ["a chat message", ["role", "content"]],
  ["a task with no attempt at it", ["type", "data"], ["prompt"], ["question"]],
  ["a log entry", ["level", "message"], ["level", "msg"]],
  [METRICS, ["step"]],
];

const SHOWN_KEYS = 5;

/** Says what an object that is no record seems to be. */
export function describeNonRecord(object: RawObject): Pick<RecordProblem, "message" | "looksLike"> {
  const keys = Object.keys(object);
  if (keys.length === 0) return { message: "not an episode: it is an empty object" };
  const looksLike = keys.every((key) => numberOf(object[key]) !== undefined)
    ? METRICS
    : LOOKALIKES.find(([, ...sets]) => sets.some((set) => set.every((key) => key in object)))?.[0];
  if (looksLike) return { message: `not an episode: it looks like ${looksLike}`, looksLike };
  const shown = keys.slice(0, SHOWN_KEYS).map((key) => JSON.stringify(key.slice(0, 40)));
  const more = keys.length > SHOWN_KEYS ? ", ..." : "";
  return { message: `not an episode, a trace or a rollout: its keys are ${shown.join(", ")}${more}` };
}
