import { isRawObject, isSame, merge, numberOf, type RawObject, withMembers } from "../../exact/raw.ts";
import { keep } from "../../legacy.ts";
import { task } from "../../model/task.ts";
import type { Adapter } from "../adapter.ts";
import { envelope } from "../bare-trace.ts";
import { Fields } from "../fields.ts";
import { takeProvenance } from "../provenance.ts";
import { decoded, fitting, flag, label, number, object, quantity } from "../values.ts";
import { takeConversation } from "./conversation.ts";
import { isConversation } from "./messages.ts";
import { takeErrors, takeStop } from "./outcome.ts";
import { takeMetrics, takeRewards, withNumericColumns } from "./scores.ts";
import { takeTiming } from "./timing.ts";
import { takeTools } from "./tools.ts";

/** Columns that only a rollout of verifiers, prime-rl or the Platform has beside its conversation. */
const OWN_IDS = ["example_id", "rollout_id", "rollout_number", "sample_id", "problem_id"];
const OWN_COLUMNS = [...OWN_IDS, "answer", "info", "task"];

/** Where other writers put a half of the conversation. Read as a row of ours, such a record would lose it. */
const ELSEWHERE = {
  prompt: ["messages", "conversation", "conversations", "input", "question", "query", "prompts"],
  completion: [
    "messages",
    "conversation",
    "conversations",
    "output",
    "outputs",
    "response",
    "responses",
    "completions",
  ],
};

function hasHalfElsewhere(record: RawObject, half: keyof typeof ELSEWHERE): boolean {
  const holdsText = (key: string) => isConversation(record[key]) || isRawObject(record[key]);
  return !(half in record) && !("trajectory" in record) && ELSEWHERE[half].some(holdsText);
}

/**
 * A rollout as one flat row. Environments saved rows with scripts of their own, so little can be required: a reward or a
 * column of our own, with all of the conversation that the row has under our names.
 */
export function isRow(record: RawObject): boolean {
  if (!("completion" in record || "reward" in record)) return false;
  const { task, prompt, completion, reward } = record;
  if (Array.isArray(record.traces) && "env" in record) return false;

  const converses = isConversation(prompt) || isConversation(completion);
  const isWhole = converses && "prompt" in record && "completion" in record;
  if (isRawObject(task) && "type" in task && "data" in task && !("sample_id" in record)) {
    // That is the task of an episode or a trace, unless the messages are all in the row's own columns.
    return isWhole && !Array.isArray(record.traces) && !Array.isArray(record.nodes);
  }
  const isOwn = OWN_COLUMNS.some((key) => key in record);
  if (isWhole) {
    // A trainer's table has a step and an advantage, and any other column is the user's: its `reward` is only one term.
    if ("step" in record && "advantage" in record) return OWN_IDS.some((key) => key in record);
    return isOwn || "reward" in record;
  }
  if (reward !== null && numberOf(reward) === undefined) return false;
  if (hasHalfElsewhere(record, "prompt") || hasHalfElsewhere(record, "completion")) return false;
  if (converses || ("prompt" in record && "completion" in record && (prompt ?? completion) === null)) return true;
  if ("step" in record || "nodes" in record) return false;
  return record.example_id != null || (isOwn && numberOf(record.id) !== undefined);
}

/** A classic row has an id of its own, and may have a state column that is named like a sample's. */
export function isSample(row: RawObject): boolean {
  if ("rollout_number" in row) return true;
  if (!("sample_id" in row || "problem_id" in row)) return false;
  return "run_id" in row || isRawObject(row.task) || !("example_id" in row || "id" in row);
}

function generation(row: RawObject): string {
  if (isSample(row)) return "platform-flat";
  if ("rollout_id" in row) return "prime-rl-0.6";
  if (!isRawObject(row.timing)) return "v0-flat";
  if ("generation_ms" in row.timing) return "v0-ms";
  return Array.isArray(row.trajectory) ? "v0-trajectory" : "v0";
}

/** Text counts only in a number's own spelling: an id such as "007" is a name. */
const wholeNumber = (value: unknown) =>
  Number.isInteger(numberOf(value)) || (typeof value === "string" && /^(0|[1-9]\d{0,14})$/.test(value))
    ? value
    : undefined;

/** A sample made from a trace has its task's data. In a classic row, `task` is only a label. */
function takeTaskData(columns: Fields, prompt: unknown, sample: boolean, taskIndex: number | undefined): RawObject {
  const data = sample ? columns.take("task", fitting(task.shape.data)) : undefined;
  if (data) {
    columns.skip("answer", (answer) => answer === "" || isSame(answer, data.answer));
    columns.skip("example_id", (id) => isSame(id, data.idx));
    columns.skip("problem_id", (id) => isSame(id, data.idx));
    return data;
  }
  const idx =
    taskIndex ?? columns.take("example_id", wholeNumber) ?? columns.take(sample ? "problem_id" : "id", wholeNumber);
  const id = columns.take("example_id", label);
  const answer = columns.take("answer", (value) => value);
  return { idx, id, prompt, answer: answer === "" ? undefined : answer };
}

function takeInfo(columns: Fields): RawObject {
  // A dataset whose `info` has no one type holds it as JSON text.
  const info = columns.take("info", (value) => (value === "" ? {} : object(decoded(value)))) ?? {};
  if (info.advantage == null) {
    const advantage = columns.take("advantage", number) ?? columns.take("advantage", quantity);
    return advantage === undefined ? info : withMembers(info, { advantage });
  }
  columns.skip("advantage", (advantage) => isSame(advantage, info.advantage));
  return info;
}

/** A classic v0 row, prime-rl's rollout up to 0.6, or a Platform sample that does not carry its episode. */
export const row: Adapter = {
  id: "row",
  applies: isRow,
  generation,
  upgrade(record, context) {
    const columns = new Fields(record);
    const sample = isSample(record);
    // First, because a metric's copy at the top level may have overwritten any other column.
    const metrics = takeMetrics(columns);
    const { prompt, nodes, calls, kept } = takeConversation(columns);
    const { timing, keptTiming } = takeTiming(columns);
    const info = takeInfo(columns);
    const data = takeTaskData(columns, prompt, sample, context.taskIndex);
    const id = columns.take(sample ? "episode_id" : "rollout_id", label);
    const provenance = takeProvenance(columns, context);
    const stop = takeStop(columns, calls);
    const trace = {
      // In a training sample it is only the row's number.
      id: sample && !("problem_id" in record) ? columns.take("sample_id", label) : undefined,
      task: { type: "Task", data },
      agent: {
        config: { model: columns.take("model", label) ?? context.model },
        name: sample ? columns.take("agent", label) : undefined,
        trainable: sample ? columns.take("trainable", flag) : undefined,
      },
      tools: takeTools(columns, info),
      nodes,
      stop_condition: stop.stop_condition,
      calls: stop.calls,
      rewards: takeRewards(columns),
      info,
      // Rows from before this column were saved only once they were complete.
      is_completed: columns.take("is_completed", flag) ?? true,
      errors: takeErrors(columns),
      timing,
      // Beside `metrics`, a classic row's other numbers are state columns, and a sample's are unweighted rewards.
      metrics: metrics && !sample ? metrics : withNumericColumns(metrics ?? {}, columns),
    };
    const whole = keep(trace, columns.rest() ?? {}, merge(kept, { timing: keptTiming }));
    return envelope(whole, { id, ...provenance });
  },
};
