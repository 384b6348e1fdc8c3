import { SinkError } from "@episodekit/sink";
import * as z from "zod";

const schema = z.object({
  version: z.literal(1),
  /** The run's folder, as an absolute path. */
  folder: z.string(),
  /** Also in the folder's marker file. It tells our results from anyone else's. */
  token: z.string(),
  /** Where the latest batch goes. Saved before its first byte is written. */
  last: z
    .object({
      batch: z.string(),
      done: z.boolean(),
      /** Of the batch's bytes. Release 1.1 saved none. */
      checksum: z.int().optional(),
      spans: z.array(z.object({ file: z.string(), start: z.int(), length: z.int() })),
    })
    .nullable(),
});

export type State = z.output<typeof schema>;
export type Span = NonNullable<State["last"]>["spans"][number];

export function readState(saved: unknown): State | undefined {
  if (saved === undefined) return undefined;
  const { data } = schema.safeParse(saved);
  if (data) return data;
  throw new SinkError("fatal", "the saved state is not this release's. Upgrade episodekit");
}
