import { type Episode, type RecordedError, toEpisode } from "@episodekit/schema";
import type { AgentOptions, AgentRecorder } from "./agent-recorder.ts";
import { createRouter } from "./dialects/routes.ts";
import { recordedError } from "./errors.ts";
import { newId } from "./new-id.ts";
import { asTask } from "./task.ts";
import { TraceBuilder } from "./trace-builder.ts";

export interface EpisodeOptions {
  /** The environment's id. */
  readonly env: string;
  /** The task's data, such as `{ prompt, answer }`, or a task from `toTask` or from another episode. */
  readonly task: object;
  /** The episode's id, which is random by default. A monitor takes a second episode with the same id for a repeat. */
  readonly id?: string;
  /** The id that the attempts at one task share, if they are scored together. */
  readonly group?: string;
  /** The time in epoch milliseconds. */
  readonly now?: () => number;
}

/** Records one attempt at one task. */
export interface EpisodeRecorder {
  /** Starts the trace of one agent. Throws if it is given a task that is not valid. */
  agent(options?: AgentOptions): AgentRecorder;
  /** Records a failure that is no agent's own. */
  fail(error: unknown): void;
  /** The episode, with any call still open recorded as far as it got. Later calls give the same one. */
  finish(): Episode;
}

/**
 * Starts recording an episode. Throws if the task or an id is not valid, which is before any agent has run.
 *
 * @example
 * ```ts
 * const episode = startEpisode({ env: "sums", task: { prompt: "What is 2 + 3?" } });
 * const agent = episode.agent();
 * await agent.run(() => agent.wrap(openai).responses.create({ model, input: "What is 2 + 3?" }));
 * agent.reward("correct", agent.reply === "5");
 * await monitor.log(episode.finish());
 * ```
 */
export function startEpisode({
  env,
  task: given,
  id = newId(),
  group,
  now = Date.now,
}: EpisodeOptions): EpisodeRecorder {
  if (typeof id !== "string" || id === "") throw new TypeError("An episode's id must be a string that is not empty.");
  const task = asTask(given);
  const head = { id, env: { id: env }, task, ...(group != null && { group: { id: group } }) };
  toEpisode({ ...head, traces: [] }); // Throws now for what would otherwise lose the episode at its end.
  const route = createRouter();
  const agents: TraceBuilder[] = [];
  const errors: RecordedError[] = [];
  let episode: Episode | undefined;

  function build(): Episode {
    const traces = agents.map((agent) => agent.finish()).sort((a, b) => a.timing.agent.end - b.timing.agent.end);
    const ok = errors.length === 0 && traces.every((trace) => trace.ok);
    return toEpisode({ ...head, ok, errors, traces });
  }

  return {
    agent(options = {}) {
      const agent = new TraceBuilder(options.task ? asTask(options.task) : task, options, route, () => now() / 1000);
      agents.push(agent);
      return agent;
    },
    fail(error) {
      errors.push(recordedError("EnvError", error));
    },
    finish() {
      episode ??= build();
      return episode;
    },
  };
}
