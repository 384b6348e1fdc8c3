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
 * What an episode was for, and the step that its writer filed it under: by the training row that held it, its folder,
 * or the marks that a trace stream puts in `info`. Its own `run.work.step` comes last, because that is when it was
 * dispatched, which can be several steps before its batch. An evaluation belongs to the step that it evaluates.
 */
export function placementOf(part: Part, episode: Episode = part.episode): Placement {
  const work = episode.run?.work;
  if (work?.type === "eval") return { kind: "eval", step: work.step };

  const { file, bytes } = part.record;
  const rowStep =
    part.generation === "platform-sample" && bytes.includes('"run_id"') && member(tryParse(bytes), "step");
  if (isStep(rowStep)) return { kind: "train", step: rowStep };

  const step = file.step ?? markedStep(episode) ?? work?.step;
  if (work) return { kind: "train", step };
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
