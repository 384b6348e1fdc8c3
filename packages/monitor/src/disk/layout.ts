import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import type { Run } from "@episodekit/sink";
import { FILE_MODE, ifPresent, makeFolder, namesIn, syncFolder } from "./files.ts";

const VERSION = 1;

/** The files of a spool. All but the lock are in one subfolder, since the folder may hold the user's own too. */
export class Layout {
  readonly dir: string;
  readonly #root: string;

  constructor(dir: string) {
    this.dir = resolve(dir);
    this.#root = join(this.dir, "episodekit-spool");
  }

  get journal(): string {
    return join(this.#root, "journal");
  }

  get segments(): string {
    return join(this.#root, "segments");
  }

  get sameId(): string {
    return join(this.#root, "same-id");
  }

  get #manifest(): string {
    return join(this.#root, "run.json");
  }

  sink(id: string): string {
    return join(this.#root, "sinks", id);
  }

  async sinks(): Promise<string[]> {
    return (await namesIn(join(this.#root, "sinks"))).filter((name) => !name.startsWith("."));
  }

  async exists(): Promise<boolean> {
    return (await namesIn(this.#root).catch((): string[] => [])).includes("run.json");
  }

  /** Undefined if there is no spool here. */
  async readRun(): Promise<Run | undefined> {
    const text = await ifPresent(readFile(this.#manifest, "utf8"));
    if (text === undefined) return undefined;
    const { version, run } = parseManifest(text);
    if (version === VERSION && run) return run;
    throw new Error(
      typeof version === "number" && version > VERSION
        ? `${this.dir} holds a spool of version ${version}, and this release reads ${VERSION}. Upgrade episodekit.`
        : `${this.#manifest} is damaged. Start over with --fresh.`,
    );
  }

  async writeRun(run: Run): Promise<void> {
    const text = `${stringifyExact({ version: VERSION, run })}\n`;
    if (text === (await ifPresent(readFile(this.#manifest, "utf8")))) return;
    await makeFolder(this.#root);
    await writeFile(`${this.#manifest}.new`, text, { mode: FILE_MODE, flush: true });
    await rename(`${this.#manifest}.new`, this.#manifest);
  }

  /** Makes the names of a new spool's files and folders safe from a power cut, up to the first folder that was made. */
  async sync(firstMade = this.#root): Promise<void> {
    const folders = [this.#root];
    for (let folder = this.#root; folder.startsWith(firstMade) && folder !== dirname(folder); folders.push(folder)) {
      folder = dirname(folder);
    }
    await Promise.all(folders.map(syncFolder));
  }

  /** Moves the spool away first, so that a kill cannot leave half of one. */
  async discard(): Promise<void> {
    const old = `${this.#root}.discarded`;
    await rm(old, { recursive: true, force: true });
    await ifPresent(rename(this.#root, old));
    await rm(old, { recursive: true, force: true });
  }
}

function parseManifest(text: string): { version?: unknown; run?: Run } {
  try {
    return Object(parseExact(text));
  } catch {
    return {};
  }
}
