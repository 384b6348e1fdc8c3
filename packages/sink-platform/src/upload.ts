import { HttpClient } from "@episodekit/http";
import type { OpenContext, Receipt, Run } from "@episodekit/sink";
import { Api, isHosted } from "./api.ts";
import type { Settings } from "./config/settings.ts";
import { type PlatformCall, send } from "./http.ts";
import { freshState, readState, type State, toJson } from "./state.ts";

/** One run on its way to the Platform: what its lifecycle and its routes share. */
export class Upload {
  readonly run: Run;
  readonly settings: Settings;
  readonly http = new HttpClient();
  readonly platform: Api;
  state: State;
  readonly #context: OpenContext<Settings>;

  constructor(context: OpenContext<Settings>) {
    const { run, options, state } = context;
    const address = { baseUrl: rootFor(context), team: options.team ?? null };
    this.#context = context;
    this.run = run;
    this.settings = options;
    this.state = state === undefined ? freshState(address) : readState(state, address);
    this.platform = new Api(this.send, address.baseUrl, options.apiKey);
  }

  /** The id of the launcher's run, if we write into one, or are about to try. */
  get attached(): string | null {
    const id = this.settings.attach[this.run.kind];
    return this.state.run && this.state.run.id !== id ? null : id;
  }

  /** Makes changes durable now, ahead of a request whose reply may never come. */
  async save(changes: Partial<State>): Promise<void> {
    await this.replace({ ...this.state, ...changes });
  }

  async replace(state: State): Promise<void> {
    await this.#context.save(toJson(state));
    this.state = state;
  }

  readonly send = (url: string, call: PlatformCall) => send(this.http, url, call);

  readonly warn = (message: string): void => this.#context.warn?.(message);
}

/** `PRIME_API_BASE` is the address for evaluations too, unless it is a hosted run's root or one was begun elsewhere. */
function rootFor({ run, options: { baseUrl, trainingUrl }, state }: OpenContext<Settings>): string {
  return run.kind === "eval" && (isHosted(trainingUrl) || Object(state).baseUrl === baseUrl) ? baseUrl : trainingUrl;
}

/** What a route did with a batch. Its changes to the state are committed with the acknowledgement. */
export interface Outcome extends Pick<Receipt, "rejected"> {
  readonly changes?: Partial<State>;
}
