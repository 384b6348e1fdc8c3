import type { Source } from "../source.ts";
import type { Fold, Folded, FoldOptions } from "../types.ts";

export async function fold<Result>(source: Source, own: Fold<Result>, options: FoldOptions): Promise<Folded<Result>> {
  let [rejected, filtered] = [0, 0];
  for await (const { snapshot, all, kept } of source.batches({ ...options, ids: true, forgets: true })) {
    const wanted = new Set(kept.rows);
    for (const row of all.rows) {
      const origin = { ...snapshot.origin(row), signals: snapshot.signals(row) };
      if (wanted.has(row)) own.add(snapshot.tables.digest(row), origin);
      else own.skip?.(origin);
    }
    filtered += all.rows.length - wanted.size;
    ({ rejected } = snapshot);
  }
  return { result: own.result(), rejected, filtered };
}
