import type { LogPath, Source } from "@episodekit/reader";
import {
  type Fields,
  fields,
  finite,
  integer,
  items,
  responsesMessages,
  text,
  toTool,
  toUsage,
} from "@episodekit/recorder/messages";
import { convertRows, identity, itemOf, numbersOf, others } from "./common.ts";
import * as recognize from "./recognize.ts";
import { episodeOf, Transcript } from "./transcript.ts";

const FAILURES = /_failures(?=\.jsonl$)/;
const failuresOf = (name: string) => name.replace(/(\.jsonl)?$/, "_failures.jsonl");

/** NeMo Gym's file of rollouts, with the file of failures beside it. */
export function nemoGym(options: Readonly<Record<string, string>> = {}): Source {
  return {
    ...identity("nemo-gym", options, []),
    recognizes: recognize.nemoGym,
    describe: () => ({ kind: "eval", reported: { tool: "NeMo Gym", rule: "leaves out failed rollouts" } }),
    files: (log) => (log.at(failuresOf(log.name)).exists ? [log.name, [failuresOf(log.name), log.name]] : [log.name]),
    read: (file) => (FAILURES.test(file.name) ? readFailures(file) : convertRows(file, toEpisode)),
  };
}

/** Which rollout a row is an attempt at. Undefined in older rows. */
const rolloutOf = ({ _ng_task_index: task, _ng_rollout_index: rollout }: Fields) =>
  task == null || rollout == null ? undefined : `${task} ${rollout}`;

/** A rollout is one episode however often it was tried: its last failure, unless it succeeded in the end. */
async function* readFailures(file: LogPath) {
  const last = new Map<unknown, { value: unknown; line: number; earlier: unknown[] }>();
  for await (const { value, line } of file.records()) {
    const key = rolloutOf(fields(value)) ?? line;
    const before = last.get(key);
    last.set(key, { value, line, earlier: before ? [...before.earlier, fields(before.value)._ng_failure_class] : [] });
  }
  const successes = file.at(file.name.replace(FAILURES, ""));
  if (last.size > 0 && successes.exists) {
    for await (const { value } of successes.records({ quiet: true })) last.delete(rolloutOf(fields(value)));
  }
  for (const { value, line, earlier } of last.values()) {
    yield itemOf(value, line, (row) => toEpisode(earlier.length > 0 ? { ...row, earlier_failures: earlier } : row));
  }
}

const TOKEN_KEYS = ["prompt_token_ids", "generation_token_ids", "generation_log_probs"];
const KNOWN_PARTS = /^(input_text|input_image|output_text)$/;

function toEpisode(row: Fields) {
  const request = fields(row.responses_create_params);
  const response = fields(row.response);
  const failure = text(row._ng_failure_class) ?? text(fields(response.error).code);
  if (!failure && !Array.isArray(response.output)) throw new Error("not a NeMo Gym rollout: it has no response.output");

  const transcript = new Transcript();
  const knownPart = (part: Fields) => {
    if (KNOWN_PARTS.test(`${part.type}`)) return part;
    return { type: "input_text", text: text(part.text ?? part.refusal) ?? transcript.standIn(part).text };
  };
  const messagesOf = (list: unknown) =>
    responsesMessages(
      items(list).map((item) => {
        const key = item.type === "function_call_output" ? "output" : "content";
        const hasParts = item.type !== "reasoning" && Array.isArray(item[key]);
        return hasParts ? { ...item, [key]: items(item[key]).map(knownPart) } : item;
      }),
    );
  const system = text(request.instructions) ? [{ role: "system", content: request.instructions }] : [];
  const input = typeof request.input === "string" ? [{ role: "user", content: request.input }] : items(request.input);
  const prompt = messagesOf([...system, ...input]).map(({ provider_state: _, ...message }) => message);
  for (const message of prompt) transcript.follow(message);

  const model = text(response.model ?? request.model);
  for (const { provider_state, ...message } of messagesOf(response.output)) {
    if (message.role !== "assistant") {
      transcript.follow(message);
      continue;
    }
    // Items that the message's own fields do not hold, such as a web search, stay as they were written.
    const rest = items(provider_state).filter(
      ({ type = "message" }) => !/^(message|reasoning|function_call)$/.test(`${type}`),
    );
    transcript.reply({ ...message, provider_state: rest.length > 0 ? rest : undefined }, { model });
    const trained = items(provider_state).findLast((item) => item.generation_token_ids);
    const [promptIds, completion, logprobs] = TOKEN_KEYS.map((key) => trained?.[key]);
    if (trained) transcript.addTokens({ prompt: promptIds, completion, logprobs });
  }
  // There is one usage for the whole dialogue, so the last call has it.
  const isCut = fields(response.incomplete_details).reason === "max_output_tokens";
  const usage = toUsage(response.usage);
  const last = transcript.calls.pop();
  if (last || usage) transcript.calls.push({ ...last, usage, finish_reason: isCut ? "length" : undefined });

  const own = others(row, ["responses_create_params", "response", "reward", "_ng_task_index"]);
  const score = finite(row.reward);
  const reason = row.failure_reason ?? row._ng_failure_judge_error ?? row.error ?? fields(response.error).message;
  return episodeOf(
    {
      env: { id: text(fields(row.agent_ref).name) ?? "" },
      task: { type: "GymTask", data: { idx: integer(row._ng_task_index), prompt } },
    },
    {
      agent: { config: { model, sampling: others(request, ["input", "instructions", "tools", "model"]) } },
      tools: items(request.tools).map(toTool),
      ...transcript.toTrace(own),
      rewards: score === undefined || failure ? {} : { reward: { score } },
      metrics: Object.fromEntries(
        Object.entries(numbersOf(own)).filter(([name]) => !/^(_ng_|(id|mask_sample)$)/.test(name)),
      ),
      ok: !failure,
      dropped: !failure && row.mask_sample === true ? "mask_sample" : undefined,
      stop_condition: failure ? "error" : "agent_completed",
      errors: failure ? [{ type: failure, message: text(reason) ?? failure }] : [],
    },
  );
}
