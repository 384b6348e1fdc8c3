import type { AgentRecorder, Fetch, Limits, Score } from "@episodekit/recorder";
import type { Trace } from "@episodekit/schema";

type Options = Readonly<Record<string, unknown>>;
type Tasks<Data> = Iterable<Data> | AsyncIterable<Data>;

/** A message in the OpenAI format. A reply may hold more than is listed here: send it back whole. */
export interface ChatMessage {
  readonly role: string;
  readonly content?: string | null | readonly object[];
  readonly tool_call_id?: string;
  readonly tool_calls?: readonly {
    readonly id: string;
    readonly type: string;
    readonly function: { readonly name: string; readonly arguments: string };
  }[];
}

/** An environment: its tasks, its agents, and how they meet. */
export interface EnvDefinition<Data extends object = object, Name extends string = string> {
  readonly id: string;
  /** JSON objects. `system_prompt` and `prompt`, which is text or messages, open an agent's conversation. */
  readonly tasks: Tasks<Data> | ((options: Options) => Tasks<Data> | Promise<Tasks<Data>>);
  readonly agents: Readonly<Record<Name, AgentDefinition<Data>>>;
  /** Runs one episode. By default each agent runs once, in order. */
  run?(context: EpisodeContext<Data, Name>): Promise<void>;
}

export interface AgentDefinition<Data> {
  /** False for a fixed agent, such as a judge. */
  readonly trainable?: boolean;
  readonly limits?: Limits;
  /** The agent's program. By default it sends its opening messages, and stops at the reply. */
  act?(context: AgentContext<Data>): Promise<unknown>;
  /** Each term of the reward, alone or with a weight. */
  readonly rewards?: Readonly<Record<string, Scorer<Data> | { readonly weight: number; readonly score: Scorer<Data> }>>;
  readonly metrics?: Readonly<Record<string, Scorer<Data>>>;
}

/** `reply` is the text of the agent's last reply, stripped. */
export type Scorer<Data> = {
  // Written as a method, so that an environment of any task type fits where one is expected.
  score(context: { readonly task: Data; readonly reply: string; readonly trace: Trace }): Score | Promise<Score>;
}["score"];

export interface EpisodeContext<Data, Name extends string> {
  readonly task: Data;
  /** `run` runs and scores an agent, on the episode's task or on another. It resolves even if the agent fails. */
  readonly agents: Readonly<Record<Name, { run(task?: object): Promise<AgentRecorder> }>>;
  /** The config's `options` for this environment. */
  readonly options: Options;
  /** Aborts when the episode is cancelled or runs out of time. */
  readonly signal: AbortSignal;
}

export interface AgentContext<Data> {
  /** The episode's task. */
  readonly task: Data;
  /** The opening messages of the agent's own task, in a new list that it may add to. */
  readonly messages: ChatMessage[];
  /** Asks the agent's model, and records the call. `parameters` are more fields of the request, such as `tools`. */
  chat(messages: readonly ChatMessage[], parameters?: Options): Promise<ChatMessage>;
  /** The model's name. */
  readonly model: string;
  /** Options for `new OpenAI(connection)`, whose calls are recorded and get the run's sampling settings. */
  readonly connection: { readonly baseURL: string; readonly apiKey: string; readonly fetch: Fetch };
  /** For notes, metrics and a stop condition. */
  readonly recorder: AgentRecorder;
  readonly options: Options;
  readonly signal: AbortSignal;
}

/** Infers the types of an environment's tasks and agents. A plain object works too. */
export function defineEnv<Data extends object, Name extends string>(
  env: EnvDefinition<Data, Name>,
): EnvDefinition<Data, Name> {
  return env;
}
