import type { Episode } from "@episodekit/schema";
import type { Kind } from "../types.ts";
import { member, tryParse } from "../values.ts";
import type { Part } from "./parser.ts";

export interface Placement {
  readonly kind: Kind;
  readonly step?: number;
}

const isStep = (value: unknown): value is number => Number.isInteger(value);

/**
 * What an episode was for: by its own `run.work`, else by the training row that held it, else by the marks that a
 * trace stream puts in `info`, else by its folder.
 */
export function placementOf(part: Part, episode: Episode = part.episode): Placement {
  const work = episode.run?.work;
  if (work) return { kind: work.type === "eval" ? "eval" : "train", step: work.step };

  const { file, bytes } = part.record;
  const rowStep =
    part.generation === "platform-sample" && bytes.includes('"run_id"') && member(tryParse(bytes), "step");
  if (isStep(rowStep)) return { kind: "train", step: rowStep };

  const step = markedStep(episode) ?? file.step;
  const marked = step === undefined ? undefined : episode.traces[0]?.info.kind;
  const kind = marked === "train" || marked === "eval" ? marked : (file.kind ?? episode.run?.type);
  return { kind: kind === "train" ? "train" : "eval", step };
}

function markedStep({ traces }: Episode): number | undefined {
  for (const mark of ["ship", "arrival", "dispatch"]) {
    for (const { info } of traces) {
      const step = info[mark] && member(info[mark], "step");
      if (isStep(step)) return step;
    }
  }
  return undefined;
}
