import type { Monitor, RedactionReport } from "@episodekit/monitor";
import type { PushResult } from "./types.ts";

/** What the readings of a followed run come to. Each has its own monitor, which redacts only what the sinks lack. */
export class ReadingTotal {
  #latest: { readonly monitor: Monitor; readonly state: string } | undefined;
  #earlier: RedactionReport | null = null;

  /** Call it before the monitor is given anything. */
  add(monitor: Monitor, state: string): void {
    const isSameRun = monitor.run.id === this.#latest?.monitor.run.id;
    const [total, ofConfig] = [this.result?.redaction, monitor.report().redaction];
    // Every monitor redacts the run's config, which counts once.
    this.#earlier = isSameRun && total && ofConfig ? plus(total, ofConfig, -1) : null;
    this.#latest = { monitor, state };
  }

  /** Undefined until a reading has opened the run. */
  get result(): Pick<PushResult, "name" | "state" | "episodes" | "sinks" | "redaction"> | undefined {
    if (!this.#latest) return undefined;
    const { monitor, state } = this.#latest;
    const { summary, sinks, redaction: own } = monitor.report();
    const redaction = own && this.#earlier ? plus(own, this.#earlier) : own;
    return { name: monitor.run.name, state, episodes: summary.episodes, sinks, redaction };
  }
}

function plus(a: RedactionReport, b: RedactionReport, times = 1): RedactionReport {
  const replacements = { ...a.replacements };
  for (const kind of Object.keys(replacements) as (keyof typeof replacements)[]) {
    replacements[kind] += times * b.replacements[kind];
  }
  const sum = (count: "checked" | "episodes" | "configs") => a[count] + times * b[count];
  return { checked: sum("checked"), episodes: sum("episodes"), configs: sum("configs"), replacements };
}
