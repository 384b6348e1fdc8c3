import { duration, lastReply } from "@episodekit/aggregates";
import { type RecordedError, type Reward, type Span, stringifyExact, type Task, type Trace } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import type { AgentOptions, AgentRecorder, OpenAiClient, Score } from "./agent-recorder.ts";
import { CallLog } from "./call-log.ts";
import { OVERLONG_PROMPT } from "./dialects/provider-error.ts";
import type { Router } from "./dialects/routes.ts";
import { toUsage } from "./dialects/usage.ts";
import { describeError, recordedError } from "./errors.ts";
import { limitResponse, reachedLimit } from "./limits.ts";
import { finite } from "./loose.ts";
import { newId } from "./new-id.ts";
import { type Fetch, tapFetch } from "./tap-fetch.ts";
import { wrapTarget } from "./wrap-target.ts";

const NEVER: Span = { start: 0, end: 0 };

export class TraceBuilder implements AgentRecorder {
  readonly #id = newId();
  readonly #task: Task;
  readonly #options: AgentOptions;
  readonly #route: Router;
  readonly #now: () => number;
  readonly #log: CallLog;
  readonly #created: number;
  readonly #acting = { ...NEVER };
  readonly #scoring = { ...NEVER };
  readonly #rewards = new Map<string, Reward | null>();
  readonly #metrics = new Map<string, number | null>();
  readonly #info = new Map<string, unknown>();
  readonly #agentErrors: RecordedError[] = [];
  readonly #scoringErrors: RecordedError[] = [];
  #stopCondition: string | undefined;
  #refused = false;

  constructor(task: Task, options: AgentOptions, route: Router, now: () => number) {
    this.#task = task;
    this.#options = options;
    this.#route = route;
    this.#now = now;
    this.#log = new CallLog(now);
    this.#created = this.#acting.start = now();
  }

  wrap<Client extends OpenAiClient<Client>>(client: Client): Client;
  wrap(fetch: Fetch): Fetch;
  wrap(target: unknown): unknown {
    return wrapTarget(target, (send) =>
      tapFetch(send, {
        route: this.#route,
        refusal: () => this.#refusal(),
        begin: (dialect, body) => this.#log.begin(dialect, body),
      }),
    );
  }

  async run<T>(agent: () => T | Promise<T>): Promise<T | undefined> {
    if (this.#log.calls.length === 0) this.#acting.start = this.#now();
    try {
      return await agent();
    } catch (error) {
      this.fail(error);
      return undefined;
    } finally {
      this.#acting.end = this.#now();
    }
  }

  reward(name: string, score: Score, { weight = 1 } = {}): void {
    const value = toNumber(score);
    this.#rewards.set(name, value === null || !Number.isFinite(weight) ? null : { score: value, weight });
  }

  metric(name: string, value: Score): void {
    this.#metrics.set(name, toNumber(value));
  }

  async score(scoring: () => unknown): Promise<void> {
    if (this.#failures().length > 0) return;
    this.#scoring.start ||= this.#now();
    try {
      await scoring();
    } catch (error) {
      this.#scoringErrors.push(recordedError("TaskError", error));
    }
    this.#scoring.end = this.#now();
  }

  note(key: string, value: unknown): void {
    try {
      this.#info.set(key, parseExact(stringifyExact(value)));
    } catch (error) {
      this.#info.set(key, `[not JSON: ${describeError(error)}]`);
    }
  }

  addUsage(reported: unknown): void {
    const usage = toUsage(reported);
    if (usage) this.#log.extraUsage.push(usage);
  }

  stop(condition: string): void {
    this.#stopCondition ??= condition;
  }

  fail(error: unknown): void {
    this.#log.flush();
    const cause = this.#log.calls.at(-1)?.error;
    // Running out of budget or of context is a truncation, though the agent sees it as an error.
    if (this.#refused || cause?.type === OVERLONG_PROMPT) return;
    this.#agentErrors.push(cause?.type === "ProviderError" ? cause : recordedError("HarnessError", error));
    this.stop("error");
  }

  get ok(): boolean {
    return this.#failures().length === 0 && this.#scoringErrors.length === 0;
  }

  get reply(): string {
    return lastReply(this.trace);
  }

  /** The trace once nothing more will happen. */
  finish(): Trace {
    this.#log.flush();
    if (this.#failures().length > 0) this.stop("error");
    const overflowed = this.#log.calls.at(-1)?.error?.type === OVERLONG_PROMPT;
    this.stop(overflowed ? "context_length" : "agent_completed");
    return { ...this.trace, is_completed: true };
  }

  get trace(): Trace {
    const { name = "agent", trainable = true, limits = {} } = this.#options;
    const { calls, tools, tree } = this.#log;
    const { max_turns, max_input_tokens, max_output_tokens, max_total_tokens } = limits;
    const failures = this.#failures();
    const scored = failures.length === 0;
    // verifiers rejects a config key that it does not know, and reads a missing runtime as its hosted one.
    const config = {
      harness: { id: "episodekit" },
      runtime: { type: "subprocess" },
      model: calls[0]?.model,
      ...{ max_turns, max_input_tokens, max_output_tokens, max_total_tokens },
    };
    return {
      version: 1,
      id: this.#id,
      task: this.#task,
      agent: { config, name, trainable },
      tools,
      nodes: [...tree.nodes],
      calls: [...calls],
      request_rewrites: [],
      response_rewrites: [],
      rewards: scored ? Object.fromEntries(this.#rewards) : {},
      metrics: scored ? Object.fromEntries(this.#metrics) : {},
      info: Object.fromEntries(this.#info),
      extra_usage: [...this.#log.extraUsage],
      is_completed: false,
      ok: this.ok,
      stop_condition: this.#stopCondition,
      errors: [...failures, ...this.#scoringErrors],
      timing: this.#timing(),
    };
  }

  /** Why the agent is not scored. A failed call counts even if the agent caught its error and gave up quietly. */
  #failures(): RecordedError[] {
    const { unrecorded, unrecovered } = this.#log;
    const causes = new Map(unrecorded.map((error) => [error.message, error])).values();
    const swallowed = this.#agentErrors.length === 0 && unrecovered?.type === "ProviderError" ? [unrecovered] : [];
    return [...causes, ...this.#agentErrors, ...swallowed];
  }

  #timing(): Trace["timing"] {
    const { calls } = this.#log;
    // An agent that was not timed by `run` is taken to end with its last call.
    const end = Math.max(this.#acting.start, this.#acting.end, calls.at(-1)?.time.end ?? 0);
    const span = { start: this.#acting.start, end };
    const waited = calls.reduce((sum, call) => sum + duration(call.time), 0);
    const model = Math.min(waited, duration(span));
    return {
      start: this.#created,
      boot: NEVER,
      setup: NEVER,
      agent: { ...span, model: { duration: model }, harness: { duration: duration(span) - model } },
      finalize: NEVER,
      scoring: { ...this.#scoring },
    };
  }

  #refusal(): Response | undefined {
    const { limits } = this.#options;
    const limit = limits && reachedLimit(this.trace, limits, this.#log.unrecorded.length);
    if (!limit) return undefined;
    this.#refused = true;
    this.stop(limit);
    return limitResponse(limit);
  }
}

function toNumber(score: Score): number | null {
  return finite(typeof score === "boolean" ? Number(score) : score) ?? null;
}
