import { writeParquet } from "@episodekit/parquet";
import { TrainingRowBuilder, trainingColumns } from "@episodekit/samples";
import { toEpisode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import { withoutImages } from "./prepare.ts";

export interface Job {
  readonly jsonl: Uint8Array;
  readonly runId: string;
  readonly step: number;
  readonly tag: string;
  readonly firstSampleId: number;
  readonly dropImages: boolean;
}

export interface Encoded {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly rows: number;
  /** The episodes that gave no row, by their place in the batch. */
  readonly failures: readonly { readonly index: number; readonly reason: string }[];
}

/** A batch's episodes as one Parquet file of training rows. */
export async function encodeParquet(job: Job): Promise<Encoded> {
  const builder = new TrainingRowBuilder(job);
  const failures: Encoded["failures"][number][] = [];
  let rows = 0;

  function* trainingRows() {
    for (const [index, line] of new TextDecoder().decode(job.jsonl).trimEnd().split("\n").entries()) {
      try {
        const episode = toEpisode(line);
        for (const row of builder.add(job.dropImages ? withoutImages(episode) : episode, job)) {
          rows++;
          yield { ...row, tag: job.tag };
        }
      } catch (error) {
        failures.push({ index, reason: errorMessage(error) });
      }
    }
  }

  const pieces: Uint8Array[] = [];
  for await (const piece of writeParquet(trainingRows(), trainingColumns)) pieces.push(piece);
  return { bytes: new Uint8Array(await new Blob(pieces).arrayBuffer()), rows, failures };
}
