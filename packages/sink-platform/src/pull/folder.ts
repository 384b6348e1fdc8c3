import { appendFile, mkdir, readdir, readFile, rename, stat, truncate, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode, errorMessage } from "@episodekit/utils";
import { FolderLock, isLockFile } from "@episodekit/utils/lock";
import * as z from "zod";
import { parseOrUndefined } from "../http.ts";
import { UsageError } from "./client.ts";

const JOURNAL = ".episodekit-pull";

const header = z.object({ version: z.literal(1), id: z.string(), root: z.string() });
/** An append: its file, that file's size before and after, and its records' keys with their episodes' ids. */
const entry = z.object({
  file: z.string().regex(/^(rollouts\/step_\d+\/(train|eval)\/all\/)?traces\.jsonl$/),
  from: z.int(),
  to: z.int(),
  records: z.array(z.tuple([z.string(), z.string()])),
});
type Entry = z.output<typeof entry>;

export interface PulledRecord {
  /** The same at every pull. */
  readonly key: string;
  /** An episode that was too large for one row is several records. */
  readonly episodeId: string;
  readonly json: string;
  readonly step?: number;
  readonly kind?: "train" | "eval";
}

/**
 * A run folder that is being pulled. Each append is entered in a journal first, so after a kill only the last one can
 * be partial, and is undone.
 */
export class PullFolder {
  readonly keys = new Set<string>();
  readonly episodeIds = new Set<string>();
  readonly #dir: string;
  readonly #sizes = new Map<string, number>();
  readonly #lock: FolderLock;
  onAppend = () => {};

  constructor(dir: string) {
    this.#dir = dir;
    this.#lock = new FolderLock(dir);
  }

  /** Claims an empty folder for this run, or resumes an earlier pull of it. */
  async open(run: { readonly id: string; readonly root: string }): Promise<void> {
    const journal = join(this.#dir, JOURNAL);
    try {
      await mkdir(this.#dir, { recursive: true });
      await this.#lock.acquire();
    } catch (error) {
      if (errorCode(error) === "ERR_SPOOL_LOCKED")
        throw new UsageError(`another pull is running: ${errorMessage(error)}`);
      throw new UsageError(`${this.#dir} cannot be written to as a folder: ${errorMessage(error)}`);
    }
    const names = (await readdir(this.#dir)).filter((name) => !isLockFile(name));
    // Text after the last line end is a torn write.
    const [first, ...lines] = names.includes(JOURNAL) ? (await readFile(journal, "utf8")).split("\n").slice(0, -1) : [];
    if (first === undefined) {
      if (names.some((name) => name !== JOURNAL)) throw this.#refusal("is not empty");
      return writeFile(journal, `${JSON.stringify({ version: 1, ...run })}\n`, { flush: true });
    }

    const pulled = header.safeParse(parseOrUndefined(first)).data;
    const entries = z.array(entry).safeParse(lines.map((line) => parseOrUndefined(line))).data;
    if (!pulled || !entries) throw this.#refusal(`has a ${JOURNAL} that is damaged, or of a newer release`);
    if (pulled.id !== run.id || pulled.root !== run.root) throw this.#refusal(`holds ${pulled.id} of ${pulled.root}`);
    await this.#undoPartialAppend(entries);
    await truncate(journal, Buffer.byteLength([first, ...lines.slice(0, entries.length), ""].join("\n")));
    for (const done of entries) this.#note(done);
    for (const file of this.#sizes.keys()) await this.#checkedSize(file);
  }

  /** Lets another pull have the folder. */
  close(): Promise<void> {
    return this.#lock.release();
  }

  async #undoPartialAppend(entries: Entry[]): Promise<void> {
    const last = entries.at(-1);
    if (!last) return;
    const size = await this.#sizeOf(last.file);
    if (size < last.from || size >= last.to) return;
    if (size > last.from) await truncate(join(this.#dir, last.file), last.from);
    entries.pop();
  }

  /** Appends the records that the folder lacks, where verifiers or prime-rl would have written them. */
  async add(records: readonly PulledRecord[]): Promise<void> {
    const files = new Map<string, Map<string, PulledRecord>>();
    for (const record of records.filter(({ key }) => !this.keys.has(key))) {
      const { step, kind = "train" } = record;
      const file = step === undefined ? "traces.jsonl" : `rollouts/step_${step}/${kind}/all/traces.jsonl`;
      files.set(file, (files.get(file) ?? new Map()).set(record.key, record));
    }
    for (const [file, fresh] of files) await this.#append(file, [...fresh.values()]);
  }

  async #append(file: string, records: readonly PulledRecord[]): Promise<void> {
    const bytes = Buffer.concat(records.map(({ json }) => Buffer.from(`${json}\n`)));
    const from = await this.#checkedSize(file);
    const next: Entry = { file, from, to: from + bytes.length, records: records.map((it) => [it.key, it.episodeId]) };
    await appendFile(join(this.#dir, JOURNAL), `${JSON.stringify(next)}\n`, { flush: true });
    await appendFile(await this.#prepare(file), bytes, { flush: true });
    this.#note(next);
    this.onAppend();
  }

  /** Writes a whole file, in place of any that an earlier pull wrote. */
  async replace(file: string, text: string): Promise<void> {
    const path = await this.#prepare(file);
    await writeFile(`${path}.tmp`, text, { flush: true });
    await rename(`${path}.tmp`, path);
  }

  #note({ file, to, records }: Entry): void {
    this.#sizes.set(file, to);
    for (const [key, episodeId] of records) {
      this.keys.add(key);
      this.episodeIds.add(episodeId);
    }
  }

  async #prepare(file: string): Promise<string> {
    const path = join(this.#dir, file);
    await mkdir(dirname(path), { recursive: true });
    return path;
  }

  async #checkedSize(file: string): Promise<number> {
    const size = await this.#sizeOf(file);
    if (size !== (this.#sizes.get(file) ?? 0)) throw this.#refusal(`has a ${file} that changed after it was pulled`);
    return size;
  }

  async #sizeOf(file: string): Promise<number> {
    return (await stat(join(this.#dir, file)).catch(() => undefined))?.size ?? 0;
  }

  #refusal(problem: string): UsageError {
    return new UsageError(`${this.#dir} ${problem}. Choose another --out`);
  }
}
