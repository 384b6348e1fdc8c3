// An ATIF trajectory, with its continuations and sub-agents, as transcripts.
import { readFileSync, statSync } from "node:fs";
import type { LogPath } from "@episodekit/reader";
import { MAX_RECORD_BYTES } from "@episodekit/reader/source";
import { type Fields, fields, finite, integer, items, text, toTool } from "@episodekit/recorder/messages";
import { type ContentPart, type Message, stringifyExact, type Usage } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import { others, seconds } from "../common.ts";
import { Transcript, usageBeyond } from "../transcript.ts";

/** ATIF and Harbor count cached tokens inside the input. An episode counts them apart. */
export function toUsage(input: unknown, cached: unknown, output: unknown, cost: unknown): Usage | undefined {
  if ([input, output, cost].every((value) => finite(value) === undefined)) return undefined;
  return {
    prompt_tokens: Math.max(0, (integer(input) ?? 0) - (integer(cached) ?? 0)),
    completion_tokens: integer(output) ?? 0,
    cached_input_tokens: integer(cached),
    cost: finite(cost),
  };
}

/** One agent's part in an episode. */
export interface AgentRecord {
  readonly transcript: Transcript;
  /** The documents that it was read from, in order. */
  readonly documents: Fields[];
}

/** Reads the trajectories of one episode. The first agent is the main one, and the rest are its sub-agents. */
export class Trajectories {
  readonly main: AgentRecord = { transcript: new Transcript(), documents: [] };
  readonly agents = [this.main];
  /** The files that were named and could not be read. */
  readonly problems: string[] = [];
  /** Keeps a file that is named twice, or in a circle, from being read again. */
  readonly #paths = new Set<string>();

  async addFile(file: LogPath, agent?: AgentRecord): Promise<void> {
    if (this.#paths.has(file.path)) return;
    for await (const { value } of file.records()) await this.add(fields(value), file, agent);
  }

  /** Without `agent`, the document is of a new sub-agent. */
  async add(document: Fields, file: LogPath, known?: AgentRecord): Promise<void> {
    this.#paths.add(file.path);
    if (!Array.isArray(document.steps)) {
      this.problems.push(`${file.name} is not an ATIF trajectory: it has no steps`);
      return;
    }
    const agent = known ?? { transcript: new Transcript(), documents: [] };
    if (!known) this.agents.push(agent);
    agent.documents.push(document);
    agent.transcript.at = undefined;
    const steps = items(document.steps);
    for (const step of steps) addStep(agent.transcript, step, document, file);

    for (const embedded of items(document.subagent_trajectories)) await this.add(embedded, file);
    const embeddedIds = new Set(items(document.subagent_trajectories).map(({ trajectory_id }) => trajectory_id));
    for (const ref of steps.flatMap(resultsOf).flatMap((result) => items(result.subagent_trajectory_ref))) {
      if (ref.trajectory_id == null || !embeddedIds.has(ref.trajectory_id))
        await this.#addNamed(file, ref.trajectory_path);
    }
    await this.#addNamed(file, document.continued_trajectory_ref, agent);
  }

  async #addNamed(from: LogPath, name: unknown, agent?: AgentRecord): Promise<void> {
    if (typeof name !== "string") return;
    try {
      const file = from.linked(name);
      if (!file.exists) throw new Error(`${name} is missing`);
      await this.addFile(file, agent);
    } catch (error) {
      this.problems.push(`a trajectory that ${from.name} names was left out: ${errorMessage(error)}`);
    }
  }

  /** Makes the calls add up to a total. What no step accounts for becomes a call of its own, with no message. */
  reachTotal(total: Usage | undefined): void {
    const counted = this.agents.flatMap(({ transcript }) => transcript.calls.map(({ usage }) => usage as Usage));
    const usage = usageBeyond(total, counted);
    const { calls } = this.main.transcript;
    const last = calls.at(-1);
    if (usage && last && counted.every((part) => !part)) Object.assign(last, { usage });
    else if (usage) calls.unshift({ usage });
  }

  /** An agent's trace, but for its outcome. A sub-agent is not trainable, so that the episode's reward is the main one's. */
  toTrace(agent: AgentRecord, info: Fields = {}) {
    const { name, version, model_name, tool_definitions } = fields(agent.documents[0]?.agent);
    const trajectories = agent.documents.map((document) => ({
      ...others(document, ["steps", "subagent_trajectories"]),
      agent: others(fields(document.agent), ["tool_definitions"]),
      steps: items(document.steps).flatMap(({ step_id, extra }) => (extra == null ? [] : { step_id, extra })),
    }));
    const [first, last] = [agent.transcript.nodes[0], agent.transcript.nodes.findLast((node) => node.timestamp)];
    return {
      agent: { name: text(name), trainable: agent === this.main, config: { model: model_name, version } },
      tools: items(tool_definitions).map((tool) => toTool(fields(tool.function ?? tool))),
      ...agent.transcript.toTrace({ ...info, trajectories }),
      timing: {
        start: first?.timestamp,
        agent: first?.timestamp ? { start: first.timestamp, end: last?.timestamp } : {},
      },
    };
  }
}

const resultsOf = (step: Fields) => items(fields(step.observation).results);

function addStep(transcript: Transcript, step: Fields, document: Fields, file: LogPath): void {
  const contentOf = (content: unknown) =>
    Array.isArray(content) ? items(content).map((part) => toPart(transcript, part, file)) : (text(content) ?? "");
  const time = seconds(step.timestamp);
  const content = contentOf(step.message);
  const calls = items(step.tool_calls).map((call) => ({
    id: text(call.tool_call_id) ?? "",
    name: text(call.function_name) ?? "",
    arguments: typeof call.arguments === "string" ? call.arguments : stringifyExact(call.arguments ?? {}),
  }));
  if (step.source === "agent") {
    const message: Message = {
      role: "assistant",
      content:
        typeof content === "string"
          ? content
          : content.map((part) => (part.type === "text" ? part : transcript.standIn(part)).text).join("\n"),
      reasoning_content: text(step.reasoning_content),
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    // A later document of a trial may repeat the earlier ones' steps without marking them as copies.
    const isCopy = step.is_copied_context || transcript.next(message) !== undefined;
    if (isCopy || step.llm_call_count === 0) transcript.follow(message, time);
    else addReply(transcript, message, step, text(step.model_name ?? fields(document.agent).model_name));
  } else {
    transcript.follow({ role: step.source === "system" ? "system" : "user", content }, time);
  }

  for (const result of resultsOf(step).filter((one) => one.content != null || one.source_call_id != null)) {
    // Terminus answers all of a step's commands with one result that names none of them.
    const call = calls.find(({ id }) => id === result.source_call_id) ?? calls.at(-1);
    const from = call ? { role: "tool", tool_call_id: call.id, name: call.name } : { role: "user" };
    transcript.follow({ ...from, content: contentOf(result.content) });
  }
}

function addReply(transcript: Transcript, message: Message, step: Fields, model: string | undefined): void {
  const metrics = fields(step.metrics);
  const counts = toUsage(metrics.prompt_tokens, metrics.cached_tokens, metrics.completion_tokens, metrics.cost_usd);
  const usage = counts && { ...counts, reasoning_tokens: integer(fields(metrics.extra).reasoning_tokens) };
  transcript.reply(message, { model, usage }, seconds(step.timestamp));
  const { prompt_token_ids: prompt, completion_token_ids: completion, logprobs } = metrics;
  if (prompt ?? completion ?? logprobs) transcript.addTokens({ prompt, completion, logprobs });
}

function toPart(transcript: Transcript, part: Fields, file: LogPath): ContentPart {
  if (part.type === "text") return { type: "text", text: text(part.text) ?? "" };
  const url = part.type === "image" ? imageUrl(fields(part.source), file) : undefined;
  return url ? { type: "image_url", image_url: { url } } : transcript.standIn(part);
}

/** An image in the log's folder goes into the episode, so that it is there wherever the episode is sent. */
function imageUrl({ path, media_type }: Fields, file: LogPath): string | undefined {
  if (typeof path !== "string" || /^(https?|data):/.test(path)) return text(path);
  try {
    const image = file.linked(path).path;
    const stats = statSync(image);
    if (!/\.(png|jpe?g|gif|webp)$/i.test(image) || !stats.isFile() || stats.size > MAX_RECORD_BYTES) return undefined;
    return `data:${media_type};base64,${readFileSync(image, "base64")}`;
  } catch {
    return undefined;
  }
}
