import type { End } from "@episodekit/sink";
import { freshState } from "../state.ts";
import type { Upload } from "../upload.ts";
import { evaluationLifecycle } from "./evaluation.ts";
import type { Lifecycle, RemoteRun } from "./lifecycle.ts";
import { trainingLifecycle } from "./training.ts";

/** The Platform's side of a run: attached to or created once, and continued if more comes after its end. */
export class Remote {
  readonly #upload: Upload;
  readonly #lifecycle: Lifecycle;

  constructor(upload: Upload) {
    this.#upload = upload;
    this.#lifecycle = (upload.run.kind === "train" ? trainingLifecycle : evaluationLifecycle)(upload);
  }

  /** The run on record, or a new one. */
  async current(signal: AbortSignal): Promise<RemoteRun> {
    const { state, attached } = this.#upload;
    if (state.run) return state.run;
    const run = attached
      ? { id: attached, url: this.#lifecycle.pageOf(attached) }
      : await this.#lifecycle.create(signal);
    await this.#upload.save({ run, doubtfulCreates: 0 });
    if (state.continues) this.#upload.warn(`run ${state.continues} had ended, so what came later goes to ${run.url}`);
    return run;
  }

  /** The id of a run that can be written to. */
  async writable(signal: AbortSignal): Promise<string> {
    const { state, attached } = this.#upload;
    if (state.run && state.ending) {
      if (attached || (await this.#lifecycle.isOpen(state.run.id, signal))) {
        await this.#upload.save({ ending: undefined });
      } else {
        const { route, rollouts, run } = state;
        // A fallback holds for the continuation too. Traces has to accept it afresh.
        const kept = { route: route === "legacy" ? route : undefined, rollouts, continues: run.id };
        await this.#upload.replace({ ...freshState(state), ...kept });
      }
    }
    return (await this.current(signal)).id;
  }

  async finish(end: End, signal: AbortSignal): Promise<{ url: string }> {
    const { id, url } = await this.current(signal);
    await this.#lifecycle.finish(id, end, signal);
    return { url };
  }
}
