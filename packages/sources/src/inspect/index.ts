import type { RunDescription, Source } from "@episodekit/reader";
import { type Fields, fields, finite, integer, items, text } from "@episodekit/recorder/messages";
import type { Json } from "@episodekit/schema";
import { digest, identity, itemOf, others, seconds } from "../common.ts";
import * as recognize from "../recognize.ts";
import { episodeOf, type Transcript } from "../transcript.ts";
import { Conversation, toError } from "./conversation.ts";
import { openLog } from "./log-file.ts";
import { headlineOf, scoresOf } from "./scores.ts";

export type InspectOptions = {
  /** The score that is the reward, as `SCORER` or `SCORER.KEY`. By default the one that the log leads with. */
  readonly reward?: string | undefined;
};

/** Inspect AI's `.eval` and `.json` logs. */
export function inspect(options: InspectOptions = {}): Source {
  return {
    ...identity("inspect", options, ["reward"]),
    recognizes: recognize.inspect,
    async describe(file) {
      const log = await openLog(file);
      log.close();
      return describe(log.header, options);
    },
    async *read(file) {
      const log = await openLog(file);
      const headline = headlineOf(log.header);
      const convert = (sample: Fields) =>
        toEpisode(sample, fields(log.header.eval), scoresOf(sample, headline, options.reward));
      try {
        for await (const { value, problem, line } of log.samples()) {
          yield problem === undefined ? itemOf(value, line, convert) : { problem, line };
        }
      } finally {
        log.close();
      }
    },
  };
}

function describe(header: Fields, { reward }: InspectOptions): RunDescription {
  const { eval: spec, plan, status = "started" } = header;
  const { task, model, config } = fields(spec);
  const { scorer, key, mean } = headlineOf(header);
  const listed = items(fields(header.results).scores ?? fields(spec).scorers);
  const scorers = [...new Set(listed.map(({ scorer, name }) => `${scorer ?? name}`))];
  if (reward !== undefined && scorers.length > 0 && !scorers.some((name) => `${reward}.`.startsWith(`${name}.`))) {
    throw new Error(`this log has no score named ${reward}. Its scorers are ${scorers.join(", ")}`);
  }
  const reducer = [fields(config).epochs_reducer ?? "mean"].flat()[0];
  const rule = `leaves out failed samples, and first takes the ${reducer} of each sample's epochs`;
  const notes = [
    status !== "success" && `The status of this Inspect log is "${status}", so it may lack samples.`,
    fields(config).log_samples === false && "Inspect was told not to log samples, so this log has no episodes.",
    listed.length > 1 &&
      reward === undefined &&
      `The reward is the score of ${key === undefined || key === scorer ? scorer : `${scorer}.${key}`}, and the other scores are metrics. --source inspect,reward=NAME picks another.`,
  ];
  return {
    kind: "eval",
    model: text(model),
    environments: [text(task) ?? ""],
    config: { eval: spec, plan } as Json,
    notes: notes.filter((note) => note !== false),
    reported: { tool: "Inspect", mean: reward === undefined ? mean : undefined, rule },
  };
}

/** The limits that verifiers has a name for. */
const STOP_CONDITIONS = new Map<unknown, string>([
  ["message", "max_turns"],
  ["turn", "max_turns"],
  ["token", "max_total_tokens"],
  ["context", "context_length"],
]);

const TAKEN = [
  ...["id", "uuid", "input", "target", "choices", "metadata", "messages", "output", "score", "scores", "error"],
  ...["events", "events_data", "transcript", "timelines", "attachments", "error_retries", "started_at", "completed_at"],
];

/** The seconds spent waiting for the model, and the rest, if the log has the times of its calls. */
function shares(calls: Transcript["calls"], start: number | undefined, end: number | undefined) {
  const waited = calls.reduce((sum, { time }) => sum + (time?.start && time.end ? time.end - time.start : 0), 0);
  if (!start || !end || waited === 0) return {};
  const model = Math.min(waited, end - start);
  return { model: { duration: model }, harness: { duration: end - start - model } };
}

function toEpisode(sample: Fields, spec: Fields, scores: ReturnType<typeof scoresOf>) {
  const { id, epoch, input, target, choices, metadata, error, limit } = sample;
  if (id == null) throw new Error("not a sample of an Inspect log: it has no id");
  const conversation = new Conversation(sample);
  const prompt = typeof input === "string" ? input : items(input).map((message) => conversation.message(message));
  const key = String(id);
  const limitType = text(fields(limit).type);
  const limitStop = limitType && (STOP_CONDITIONS.get(limitType) ?? `${limitType}_limit`);
  const events = items(sample.events);
  const start = seconds(sample.started_at) ?? seconds(events[0]?.timestamp);
  const elapsed = finite(sample.total_time);
  const end = seconds(sample.completed_at) ?? (start && elapsed ? start + elapsed : seconds(events.at(-1)?.timestamp));
  const errors = items([sample.error_retries, error].flat());
  const runId = text(spec.eval_id) ?? text(spec.task_id) ?? text(spec.run_id) ?? "";
  return episodeOf(
    {
      id: text(sample.uuid) ?? digest([runId, spec.run_id, spec.created, id, epoch]),
      env: { id: text(spec.task) ?? "" },
      task: {
        type: "InspectSample",
        data: { idx: integer(id), name: key, prompt, answer: target, choices, metadata },
        key,
      },
      run: { type: "eval", id: runId },
    },
    {
      agent: { config: { model: spec.model } },
      tools: [...conversation.tools.values()],
      ...conversation.transcript.toTrace({ ...others(sample, TAKEN), scores: scores.written }),
      extra_usage: conversation.extraUsage,
      rewards: scores.rewards,
      metrics: scores.metrics,
      ok: error == null,
      dropped: error == null && scores.isUnscored ? "unscored" : undefined,
      stop_condition: error == null ? (limitStop ?? "agent_completed") : "error",
      is_timeout: limitType === "time" || limitType === "working" || undefined,
      errors: errors.map(({ message, traceback }) => toError(text(message) ?? "", text(traceback))),
      timing: { start, agent: { start, end, ...shares(conversation.transcript.calls, start, end) } },
    },
  );
}
