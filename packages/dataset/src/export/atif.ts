import { createHash } from "node:crypto";
import { atifTrajectories } from "@episodekit/samples";
import { stringifyExact } from "@episodekit/schema";
import type { Format } from "./format.ts";
import { encodeLines } from "./lines.ts";

interface TrajectoryRow {
  readonly id: string;
  readonly json: string;
  /** The bytes of its images, by their paths. */
  readonly images: ReadonlyMap<string, Uint8Array>;
}

export const atif: Format<TrajectoryRow> = {
  reading: "exact",
  rows({ tokenIds, writesFiles }, onNote) {
    return ({ episode }) => {
      const images = new Map<string, Uint8Array>();
      const saveImage = (url: string, extension: string) => {
        const bytes = Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
        const path = `images/${createHash("sha256").update(bytes).digest("hex").slice(0, 32)}.${extension}`;
        images.set(path, bytes);
        return path;
      };
      const trajectories = atifTrajectories(episode, {
        tokenIds,
        onNote,
        saveImage: writesFiles ? saveImage : undefined,
      });
      return trajectories.map((trajectory, index) => ({
        id: trajectory.trajectory_id,
        json: stringifyExact(trajectory),
        images: index === 0 ? images : new Map(),
      }));
    };
  },
  async *encode(rows, _, { writeFile }) {
    if (!writeFile) return yield* encodeLines(linesOf(rows));
    let count = 0;
    for await (const { id, json, images } of rows) {
      for (const [path, bytes] of images) await writeFile(path, bytes);
      // The number keeps the order, and parts trajectories whose ids are equal or become so in a file's name.
      const name = `${String(++count).padStart(6, "0")}-${id.replace(/[^\w-]/g, "_").slice(0, 80)}.json`;
      await writeFile(name, Buffer.from(`${json}\n`));
    }
  },
};

async function* linesOf(rows: AsyncIterable<TrajectoryRow>): AsyncGenerator<string> {
  for await (const { json } of rows) yield json;
}
