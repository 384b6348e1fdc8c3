import { type Episode, patch } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";
import { type Placement, placementOf } from "./placement.ts";

/**
 * Writes into an episode the kind and step that only its folder gave, so that they hold in any other file. An episode
 * that already says them is returned itself.
 */
export function withPlacement(episode: Episode, { kind = "train", step }: Placement): Episode {
  const isPlaced = (candidate: Episode) => {
    const own = placementOf(candidate);
    return own.step === step && own.kind === kind;
  };
  if (step === undefined || isPlaced(episode)) return episode;

  // `run.work.step` is the step at which training work was dispatched, so it stays if a trace can hold the other step.
  // A run is made up only where there is no trace.
  const { run, traces } = episode;
  const keepsRun = traces.length > 0 && (run == null || (kind === "train" && run.work?.type === kind));
  const work = { ...run?.work, type: kind, step };
  const placed = keepsRun ? episode : patch(episode, { run: { id: "", ...run, type: "train", work } });
  if (isPlaced(placed)) return placed;

  // These are prime-rl's own marks for an episode's kind and the step of its batch.
  const marked = traces.map((trace) => {
    const ship = patch<object>(isRecord(trace.info.ship) ? trace.info.ship : {}, { step });
    return patch(trace, { info: patch(trace.info, { kind, ship }) });
  });
  return patch(placed, { traces: marked });
}
