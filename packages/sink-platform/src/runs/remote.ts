import { hasStatus } from "@episodekit/http";
import { type End, SinkError } from "@episodekit/sink";
import { accountName, freshState } from "../state.ts";
import type { Upload } from "../upload.ts";
import { evaluationLifecycle } from "./evaluation.ts";
import { ignoreUnreadable, isOpenStatus, type Lifecycle, type RemoteRun } from "./lifecycle.ts";
import { trainingLifecycle } from "./training.ts";

/** The Platform's side of a run: attached to or created once, and continued if more comes after its end. */
export class Remote {
  readonly #upload: Upload;
  readonly #lifecycle: Lifecycle;

  constructor(upload: Upload) {
    this.#upload = upload;
    this.#lifecycle = (upload.run.kind === "train" ? trainingLifecycle : evaluationLifecycle)(upload);
  }

  /** Creates or attaches to the run if there is none yet, and says where it is. */
  async open(signal: AbortSignal): Promise<void> {
    const { run, ending } = this.#upload.state;
    if (!run) await this.#current(signal);
    else if (!ending) this.#announce(run);
  }

  /** The run on record, or a new one. */
  async #current(signal: AbortSignal): Promise<RemoteRun> {
    const { state, attached } = this.#upload;
    if (state.run) return state.run;
    const run = (attached && (await this.#attach(attached, signal))) || (await this.#lifecycle.create(signal));
    await this.#upload.save({ run, doubtfulCreates: 0 });
    if (state.continues) this.#upload.warn(`run ${state.continues} had ended, so what came later goes to ${run.url}`);
    else this.#announce(run);
    return run;
  }

  #announce({ id, url }: RemoteRun): void {
    const { attached, settings, warn } = this.#upload;
    const place = `${url} (${accountName(settings.team)})`;
    warn(id === attached ? `${this.#attachment} attaches to the existing run ${place}` : `uploading to ${place}`);
  }

  /** Such as `RUN_ID=abc`. */
  get #attachment(): string {
    const { settings, run, attached } = this.#upload;
    return `${settings.attachedBy[run.kind] ?? "attach"}=${attached}`;
  }

  /** Job scripts set `RUN_ID` for their own reasons, and Traces would take episodes under any id at all. */
  async #attach(id: string, signal: AbortSignal): Promise<RemoteRun | undefined> {
    const { settings, run, platform, warn } = this.#upload;
    const refuse = (problem: string) =>
      new SinkError("fatal", `${this.#attachment} ${problem}. For a new run, give the sink attach=false`);
    const read = () =>
      this.#lifecycle.status(id, signal).catch((error) => {
        if (hasStatus(error, 400, 404, 422)) return null;
        // A hosted evaluation's key can write, but not read.
        ignoreUnreadable(error);
        warn(`this key may not read the run of ${this.#attachment}, so it is not checked`);
        return undefined;
      });
    // A hosted run's root serves no reads, and only its launcher hands that root out.
    const status = platform.hosted ? undefined : await read();
    if (status === null) {
      if (!settings.attachedBy[run.kind]) throw refuse("names no run on the Platform");
      warn(`${this.#attachment} names no run on the Platform, so this is a new run`);
      return undefined;
    }
    if (status && !isOpenStatus(status)) throw refuse(`names a run that has ended as ${status}`);
    return { id, url: this.#lifecycle.pageOf(id) };
  }

  /** The id of a run that can be written to. */
  async writable(signal: AbortSignal): Promise<string> {
    const { state, attached } = this.#upload;
    if (state.run && state.ending) {
      if (attached || (await this.#lifecycle.status(state.run.id, signal).then(isOpenStatus, ignoreUnreadable))) {
        await this.#upload.save({ ending: undefined });
      } else {
        const { route, rollouts, metrics, run } = state;
        // A fallback holds for the continuation too. Traces has to accept it afresh.
        const kept = { route: route === "legacy" ? route : undefined, rollouts, metrics, continues: run.id };
        await this.#upload.replace({ ...freshState(state), ...kept });
      }
    }
    return (await this.#current(signal)).id;
  }

  async finish(end: End, signal: AbortSignal): Promise<{ url: string }> {
    const { id, url } = await this.#current(signal);
    await this.#lifecycle.finish(id, end, signal);
    return { url };
  }
}
