import type { Ledger } from "../disk/ledger.ts";
import { keepSameId } from "../disk/same-id.ts";
import type { NewRecord, Position } from "../spool/contract.ts";
import type { Preparer } from "./preparer.ts";
import type { Storable } from "./queue.ts";

interface StoreContext {
  readonly dir: string;
  readonly ledger: Ledger;
  readonly sinks: readonly string[];
  readonly preparer: Preparer;
  readonly append: (records: readonly NewRecord[]) => Promise<(Position | undefined)[]>;
}

/** Writes items to the spool, and tells each episode's caller what became of it. Calls must not overlap. */
export async function storeItems(items: readonly Storable[], context: StoreContext): Promise<void> {
  const { ledger, sinks, preparer, append } = context;
  const admitted = await withoutConflicts(items, context);
  const records = admitted.map((item): NewRecord => {
    if (item.type === "metrics") return item;
    const { id, digest, line, tally } = item.prepared;
    return {
      type: "episode",
      id,
      kind: item.kind,
      step: item.step,
      digest,
      hook: preparer.redactor?.hookId,
      line,
      tally,
    };
  });
  const positions = await append(records);
  for (const [index, item] of admitted.entries()) {
    if (item.type === "metrics") continue;
    const { id } = item.prepared;
    const isDropped = !ledger.knows(id) || (sinks.length > 0 && ledger.lacking(id, sinks).length === sinks.length);
    if (positions[index]) preparer.count(item.prepared);
    item.onStored(isDropped ? "dropped" : positions[index] ? "accepted" : "repeated", id);
  }
}

/** Rejects and keeps each episode whose id a different one has. Sinks key by id, so it would be lost silently. */
async function withoutConflicts(items: readonly Storable[], { dir, ledger }: StoreContext): Promise<Storable[]> {
  const digests = new Map<string, string>();
  const admitted: Storable[] = [];
  for (const item of items) {
    if (item.type === "episode") {
      const { id, digest, line } = item.prepared;
      if (ledger.compare(item.prepared) === "different" || (digests.get(id) ?? digest.join()) !== digest.join()) {
        const kept = await keepSameId(dir, line);
        const remedy = "To send the run as it is now, start it afresh (--fresh).";
        item.onRejected(new TypeError(`an earlier, different episode has this id. ${remedy} ${kept}`), id);
        continue;
      }
      digests.set(id, digest.join());
    }
    admitted.push(item);
  }
  return admitted;
}
