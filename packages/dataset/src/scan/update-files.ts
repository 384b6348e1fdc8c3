import type { ProblemItem } from "@episodekit/reader";
import { type Reading, type RunFile, readRecords, type Update } from "@episodekit/reader/internal";
import type { FileIndex } from "../cache/file-index.ts";
import { decodeRows, encodeRows } from "./columns.ts";
import type { ScanContext } from "./context.ts";

/** An update as the index holds it: without its file, and without the copy that lasts for one reading. */
type Place = Omit<Update, "file" | "copy"> & { readonly id: string };

/** Files the annotations or copies of one file under their ids, and yields its problems. An indexed file is not read. */
export async function* fileUpdates(
  file: RunFile,
  index: FileIndex | undefined,
  { reading: { updates }, onBytes, parquet, signal }: ScanContext<unknown> & { readonly reading: Reading },
): AsyncGenerator<ProblemItem[]> {
  const stored = index?.complete ? index.read(0) : undefined;
  if (index && stored) {
    for (const { id, ...place } of decodeRows(stored) as Place[]) updates.file(id, { ...place, file });
    onBytes(index.size);
    return;
  }

  index?.discardFrom(0);
  const places: Place[] = [];
  let repeatable = true;
  const note = (id: string, { file: _file, copy: _copy, ...place }: Update) => {
    if (index) places.push({ ...place, id });
    // A derived id depends on the files before this one.
    if (place.before !== undefined) repeatable = false;
  };
  for await (const records of readRecords(file, { onBytes, parquet, signal, onChunk: index?.checksum.follow(0) })) {
    const problems = records.flatMap((record) => updates.add(record, note));
    if (problems.length === 0) continue;
    repeatable = false;
    yield problems;
  }
  signal?.throwIfAborted();
  if (!repeatable) return;
  index?.append(encodeRows(places), { from: undefined, recordBytes: 0, independent: true });
  index?.finish();
}
