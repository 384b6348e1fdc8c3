import type { Trace } from "@episodekit/schema";
import type { Limits } from "./limits.ts";
import type { Fetch } from "./tap-fetch.ts";

export interface AgentOptions {
  /** The agent's role. Several traces may share one. The default is `agent`. */
  readonly name?: string;
  /** False for a fixed agent, such as a judge. */
  readonly trainable?: boolean;
  /** The agent's own task, where that is not the episode's. */
  readonly task?: object;
  /** Past a limit, a call gets a 400 in place of being sent, and the trace is truncated but still ok. */
  readonly limits?: Limits;
}

/** The part of an `openai` or `@anthropic-ai/sdk` client that the recorder needs. */
export interface OpenAiClient<Self> {
  withOptions(options: { fetch: Fetch }): Self;
}

/** A score, where true counts as 1. Null means that there is none. */
export type Score = number | boolean | null;

/** Records one agent's trace. No method throws, except `wrap` when it is given neither a client nor a `fetch`. */
export interface AgentRecorder {
  /** A copy of an `openai` or `@anthropic-ai/sdk` client whose model calls are recorded. The original is untouched. */
  wrap<Client extends OpenAiClient<Client>>(client: Client): Client;
  /** A `fetch` whose model calls are recorded. Other requests pass through. */
  wrap(fetch: Fetch): Fetch;
  /** Runs and times the agent. If it throws, the trace fails and the result is undefined. */
  run<T>(agent: () => T | Promise<T>): Promise<T | undefined>;
  /** Adds a term to the trace's reward. An agent that failed is not scored. */
  reward(name: string, score: Score, options?: { readonly weight?: number }): void;
  /** Adds a figure that is not part of the reward. */
  metric(name: string, value: Score): void;
  /** Runs and times code that calls `reward` and `metric`, unless the agent failed. If it throws, the trace fails. */
  score(scoring: () => unknown): Promise<void>;
  /** Stores a copy of a JSON value in the trace's `info`. */
  note(key: string, value: unknown): void;
  /** Counts the `usage` of an API's reply that is not part of the conversation, such as a grader's. */
  addUsage(usage: unknown): void;
  /** Says why the agent stopped. The first reason given is kept. */
  stop(condition: string): void;
  /** Marks the agent as failed, for code that catches its own errors. */
  fail(error: unknown): void;
  /** False if the agent, its last call or its scoring has failed, or a call could not be recorded. */
  readonly ok: boolean;
  /** The text of the model's last reply, stripped, or "". */
  readonly reply: string;
  /** The trace as it stands. */
  readonly trace: Trace;
}
