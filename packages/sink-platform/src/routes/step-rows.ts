import * as z from "zod";
import { path } from "../api.ts";
import { ignoreUnreadable } from "../runs/lifecycle.ts";
import type { Upload } from "../upload.ts";

export type Row = Readonly<Record<string, number>>;

/** An eval reports at the step that triggered it, which by then can be many steps back. */
const CACHED_STEPS = 128;
/** Few, because the whole state is written with every batch. */
const SAVED_STEPS = 8;

const reply = z.object({ metrics: z.array(z.record(z.string(), z.unknown())) });

/**
 * The metrics that the Platform holds for each step: as last sent, or else read back. If the Platform will not serve
 * them, the latest rows are kept in the sink's state, so that they too survive a restart.
 */
export class StepRows {
  readonly #upload: Upload;
  /** By run id and step, in order of last write. */
  readonly #rows: Map<string, Row>;
  #readable: boolean;

  constructor(upload: Upload) {
    const saved = upload.state.metrics?.rows;
    this.#upload = upload;
    this.#rows = new Map(Object.entries(saved ?? {}));
    this.#readable = !upload.platform.hosted && !saved;
  }

  async get(runId: string, step: number, signal: AbortSignal): Promise<Row> {
    const cached = this.#rows.get(`${runId}/${step}`);
    if (cached || !this.#readable) return cached ?? {};
    const query = { min_step: step, max_step: step };
    const stored = await this.#upload.platform
      .call("GET", path`/rft/runs/${runId}/metrics`, { query, reply, signal })
      .catch(ignoreUnreadable);
    this.#readable = stored !== undefined;
    const values = (stored?.metrics ?? []).filter((row) => row.step === step).flatMap((row) => Object.entries(row));
    return Object.fromEntries(values.filter((entry): entry is [string, number] => Number.isFinite(entry[1])));
  }

  set(runId: string, step: number, row: Row): void {
    this.#rows.delete(`${runId}/${step}`);
    this.#rows.set(`${runId}/${step}`, row);
    const [oldest] = this.#rows.keys();
    if (oldest && this.#rows.size > CACHED_STEPS) this.#rows.delete(oldest);
  }

  /** What the state must keep. */
  toSave(): Record<string, Row> | undefined {
    return this.#readable ? undefined : Object.fromEntries([...this.#rows].slice(-SAVED_STEPS));
  }
}
