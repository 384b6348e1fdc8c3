import type { RunConfig, RunFile } from "@episodekit/reader/internal";
import { FileIndex, type FileState } from "./file-index.ts";
import { arrayFiles } from "./stamp.ts";
import { keyOf, type Storage } from "./storage.ts";

interface Manifest {
  /** Stands for the run's config, which older records take their model and environment from. */
  readonly config: string;
  readonly files: ReadonlyMap<string, FileState>;
  readonly arrayFiles: readonly string[];
}

/** The index of one run for one job, checked against the run's files as they are now. */
export class RunIndex {
  readonly #storage: Storage;
  readonly #files: ReadonlyMap<string, FileIndex>;
  readonly #header: Omit<Manifest, "files">;

  private constructor(storage: Storage, files: ReadonlyMap<string, FileIndex>, header: Omit<Manifest, "files">) {
    this.#storage = storage;
    this.#files = files;
    this.#header = header;
  }

  static async open(storage: Storage, { config, context }: RunConfig, files: readonly RunFile[]): Promise<RunIndex> {
    const header = { config: keyOf([config, context]), arrayFiles: await arrayFiles(files) };
    const stored = storage.readManifest() as Manifest | undefined;
    const old = stored?.config === header.config ? stored : undefined;
    const indexes = new Map<string, FileIndex>();

    // Entries do not say which arrays they used, so a change to any, other than growth or compression, voids them all.
    const present = new Set(header.arrayFiles);
    let sound = old?.arrayFiles.every((path) => present.has(path) || present.has(`${path}.zst`));
    for (const path of header.arrayFiles) {
      const index = await FileIndex.open(storage, path, old?.files.get(path));
      sound &&= !index.rewritten;
      await index.checksum.extend(path, index.size);
      if (!index.complete) index.finish();
      indexes.set(path, index);
    }
    for (const { path } of files)
      indexes.set(path, await FileIndex.open(storage, path, sound ? old?.files.get(path) : undefined));
    return new RunIndex(storage, indexes, header);
  }

  of(file: RunFile): FileIndex | undefined {
    return this.#files.get(file.path);
  }

  /** Keeps what has been added, even if the scan did not reach its end. */
  save(): void {
    const indexes = [...this.#files.values()];
    if (indexes.some((index) => index.dirty)) {
      const files = new Map([...this.#files].map(([path, index]) => [path, index.state]));
      const places = indexes.flatMap((index) => index.blocks.map((block) => block.place));
      this.#storage.commit({ ...this.#header, files } satisfies Manifest, places);
    }
  }
}
