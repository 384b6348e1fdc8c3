import { readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import type { EpisodeHeader, Position, RejectedEpisode } from "../spool/contract.ts";
import { copyError } from "../warning.ts";
import { FILE_MODE, ifPresent, makeFolder, namesIn, numbered, syncFolder } from "./files.ts";

/** An episode that a sink refused. */
export interface SetAside extends Omit<EpisodeHeader, "type" | "hook"> {
  readonly reason: string;
  /** Holds the episode, whole, as one line of JSONL. */
  readonly file: string;
}

/** One sink's refused episodes: for each, its line and a note of the reason, named by its position. */
export class SetAsideFolder {
  readonly #folder: string;

  constructor(sinkFolder: string) {
    this.#folder = join(sinkFolder, "set-aside");
  }

  #paths(position: Position) {
    const stem = join(this.#folder, numbered(position));
    return { line: `${stem}.jsonl`, note: `${stem}.reason` };
  }

  async keep({ record: { position, id, kind, step }, reason }: RejectedEpisode, line: Uint8Array): Promise<void> {
    await makeFolder(this.#folder);
    const paths = this.#paths(position);
    await writeFile(paths.line, line, { mode: FILE_MODE, flush: true });
    await writeFile(paths.note, `${JSON.stringify({ id, kind, step, reason })}\n`, { mode: FILE_MODE, flush: true });
    await Promise.all([this.#folder, dirname(this.#folder)].map(syncFolder));
  }

  async positions(): Promise<Position[]> {
    const names = (await namesIn(this.#folder)).filter((name) => /^\d+\.(jsonl|reason)$/.test(name));
    return [...new Set(names.map((name) => Number.parseInt(name, 10)))];
  }

  /** Undefined if its note has been removed or spoiled. */
  async describe(position: Position): Promise<SetAside | undefined> {
    const paths = this.#paths(position);
    const note = await ifPresent(readFile(paths.note, "utf8"));
    try {
      return note === undefined ? undefined : { ...JSON.parse(note), file: paths.line };
    } catch {
      return undefined;
    }
  }

  /** Each episode with its line as the file now has it. One that an edit has spoiled is named, and left out. */
  async *readAll(warn: (id: string, message: string, cause: Error) => void) {
    for (const position of await this.positions()) {
      const kept = await this.describe(position);
      const bytes = kept && (await ifPresent(readFile(kept.file)));
      if (!kept || !bytes?.length) continue;
      const { id, kind, step, file } = kept;
      try {
        yield { position, id, kind, step, line: editedLine(bytes, id) };
      } catch (error) {
        warn(id, `${file} stays set aside: ${errorMessage(error)}`, copyError(error));
      }
    }
  }

  async remove(position: Position): Promise<void> {
    for (const path of Object.values(this.#paths(position))) await rm(path, { force: true });
  }
}

/** The line for a file that its owner may have edited since it was set aside. Throws if it is no longer that episode. */
function editedLine(file: Uint8Array, id: string): Uint8Array {
  const episode = toEpisode(new TextDecoder("utf-8", { fatal: true }).decode(file));
  if (episode.id !== id) throw new TypeError(`its id must stay ${id}`);
  return Buffer.from(`${stringifyEpisode(episode)}\n`);
}
