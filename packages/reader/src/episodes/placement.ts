import { placementOf } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import type { EpisodeItem } from "../types.ts";
import { member, tryParse } from "../values.ts";
import type { ParsedRecord } from "./parser.ts";

/** An episode's kind and step, given what the training row or the folder that held it says. */
export function placeRecord(part: ParsedRecord, episode: Episode = part.episode): Pick<EpisodeItem, "kind" | "step"> {
  const { file, bytes } = part.record;
  const step = part.generation === "platform-sample" && bytes.includes('"run_id"') && member(tryParse(bytes), "step");
  const inTrainingRow = typeof step === "number" && Number.isInteger(step) && episode.run?.work?.type !== "eval";
  return inTrainingRow ? { kind: "train", step } : placementOf(episode, file);
}
