import type { RunSummary } from "@episodekit/aggregates";
import type { Episode, Json } from "@episodekit/schema";
import type { StandardSchemaV1 } from "@standard-schema/spec";

/**
 * A destination for episodes. It holds only what is special to that destination: queueing, retries and
 * accounting belong to the monitor. A plain object of this shape works, and `defineSink` infers its types.
 * `Input` is the options as a user gives them, which `createMonitor` checks at compile time.
 */
export interface Sink<Options = unknown, State extends Json = Json, Input = unknown> {
  /** The version of this contract. A sink of version 1 gets episodes of schema 1, for ever. */
  readonly apiVersion: 1;
  readonly name: string;
  /** Validates the user's options before any work starts. Any Standard Schema will do: zod, valibot, arktype. */
  readonly options?: StandardSchemaV1<Input, Options>;
  /** Credentials for redaction to take out of episodes and warnings. An option named like one is found without this. */
  secrets?(options: Options): readonly string[];
  readonly batching?: Batching;
  /**
   * What tells one destination from another. Unless the user gives an `id`, it keys the sink's state in place of the
   * options as given. For a sink that finds its address in the environment, or takes a secret as an option.
   */
  destination?(options: Options): Readonly<Record<string, Json | undefined>>;
  /**
   * Replaces `destination` if it finds one, for an address that has to be read from files. Progress that is already
   * under the key of `destination` is taken over, unless the sink has saved a state there to claim it.
   */
  lookUpDestination?(options: Options): Promise<Readonly<Record<string, Json | undefined>> | undefined>;
  /**
   * The credential, if it alone may choose a project within the `destination`. Another one then gets the run too,
   * unless `sameProject` says that it has it. Only a hash of it is stored.
   */
  projectKey?(options: Options): string;
  /** After `projectKey` has changed: whether these options reach the project that this state is of. */
  sameProject?(state: State, options: Options, signal: AbortSignal): Promise<boolean>;
  /**
   * Whether the destination itself stores a batch once, even if two machines send it at the same moment. Checking
   * before sending is not enough. A relay takes any other sink only if the user accepts duplicates.
   */
  ignoresRepeats?(options: Options): boolean;
  /** Throws, with the remedy, if these options can never deliver a run of this kind. Then no work starts. */
  checkKind?(kind: Run["kind"], options: Options): void;
  /** Starts or resumes a run. A failure is classified like one of `write`, and `open` may be called again. */
  open(context: OpenContext<Options, State>): Writer<State> | Promise<Writer<State>>;
}

export interface Batching {
  /** The most bytes of JSONL in a batch. A longer episode travels alone. */
  readonly maxBytes?: number;
  readonly maxEpisodes?: number;
  /** How long a batch that is not full waits for more. */
  readonly lingerMs?: number;
}

export interface OpenContext<Options = unknown, State extends Json = Json> {
  readonly run: Run;
  readonly options: Options;
  /** This sink's last state for this run. */
  readonly state: State | undefined;
  /** `finish` succeeded earlier, and more has come since. */
  readonly finished: boolean;
  /** Stores state at once, for what must be known before a request: a remote id, an upload key. */
  save(state: State): Promise<void>;
  /** Tells the user of something that is not a failure. A host may leave it out. */
  warn?(message: string): void;
  readonly signal: AbortSignal;
}

export interface Writer<State extends Json = Json> {
  /** Stores a batch. Resolving acknowledges it; throwing asks for what the error's `kind` says. */
  // biome-ignore lint/suspicious/noConfusingVoidType: an async function with no return must fit
  write(batch: Batch, signal: AbortSignal): Promise<void | Receipt<State>>;
  /**
   * Gets up to 100 waiting rows of metrics, oldest first, in place of one `write` for each, so that they can be merged.
   * After a failure the same rows come again, and episodes may come in between.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: an async function with no return must fit
  writeMetrics?(rows: readonly MetricsBatch[], signal: AbortSignal): Promise<void | Pick<Receipt<State>, "state">>;
  /** Ends the remote run. Called only when nothing is pending for this sink. */
  // biome-ignore lint/suspicious/noConfusingVoidType: an async function with no return must fit
  finish?(end: End, signal: AbortSignal): Promise<void | { url?: string }>;
  /** Frees resources. The run can still be resumed. */
  close?(): Promise<void>;
}

export interface Receipt<State extends Json = Json> {
  /** Committed atomically with the sink's cursor. */
  readonly state?: State;
  /** Episodes to set aside. The rest was stored. */
  readonly rejected?: readonly { readonly episodeId: string; readonly reason: string }[];
  /** The ids of episodes left out on purpose. */
  readonly skipped?: readonly string[];
}

export type Batch = EpisodeBatch | MetricsBatch;

export interface BatchIdentity {
  /** Unique everywhere and safe in a path. A resend has the same id and episodes, after a restart too. Its bytes change only if the restart redacts more. */
  readonly id: string;
  /** An earlier attempt may have landed. A sink whose destination appends must check before it sends. */
  readonly maybeDelivered: boolean;
  readonly step?: number;
}

/** Whole episodes of one step and one kind, with distinct ids. */
export interface EpisodeBatch extends BatchIdentity {
  readonly type: "episodes";
  readonly kind: "train" | "eval";
  readonly episodes: readonly Episode[];
  /** The episodes as exact, strict JSON in UTF-8, each on a line that ends in `\n`. */
  jsonl(): Uint8Array<ArrayBuffer>;
}

export interface MetricsBatch extends BatchIdentity {
  readonly type: "metrics";
  /** Epoch seconds. */
  readonly time: number;
  /** The process that measured them, such as `trainer`, where that is known. */
  readonly producer?: string;
  /** Finite numbers only. */
  readonly values: Readonly<Record<string, number>>;
}

export interface Run {
  /** The same after a restart. An episode's id is unique only within its run, so key by both. */
  readonly id: string;
  readonly kind: "train" | "eval";
  readonly name: string;
  readonly model?: string;
  readonly environments: readonly string[];
  readonly config?: Json;
}

export interface End {
  readonly status: "completed" | "failed" | "cancelled";
  readonly error?: string;
  /** An earlier `finish` may have landed. */
  readonly maybeDelivered: boolean;
  readonly summary: RunSummary;
  readonly account: Account;
}

/** Where a sink's episodes are. The five counts add up to the number accepted for it, always. */
export interface Account {
  readonly delivered: number;
  readonly pending: number;
  readonly set_aside: number;
  readonly skipped: number;
  readonly dropped: number;
}

/** Stamps the contract's version on a sink, and infers the types of its options and state. */
export function defineSink<Options = unknown, State extends Json = Json, Input = unknown>(
  sink: Omit<Sink<Options, State, Input>, "apiVersion">,
): Sink<Options, State, Input> {
  return { ...sink, apiVersion: 1 };
}
