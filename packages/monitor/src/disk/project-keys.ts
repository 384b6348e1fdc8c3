import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { LoadedSink } from "../load/index.ts";
import { FILE_MODE, ifPresent } from "./files.ts";
import type { Layout } from "./layout.ts";
import { readProgress } from "./progress-file.ts";

const ASK_MS = 10_000;

/**
 * The id of a sink whose credential may choose its project. Each credential has its own progress, under the sink's id
 * and a hash. A new one takes over another's only where that is known to lose nothing, and notes so in a file.
 */
export async function idForProject(layout: Layout, loaded: LoadedSink): Promise<string> {
  const hash = createHash("sha256").update(`${loaded.id} ${loaded.projectKey}`).digest("hex");
  const own = `${loaded.id}.${hash.slice(0, 8)}`;
  const ownerFile = (id: string) => join(layout.sink(id), "owner");
  const stored = (await layout.sinks()).filter((id) => id === loaded.id || id.startsWith(`${loaded.id}.`));
  const owners = await Promise.all(stored.map((id) => ifPresent(readFile(ownerFile(id), "utf8"))));

  const found = stored.find((id, index) => (owners[index] ?? id).startsWith(own));
  if (found) return found;
  for (const [index, id] of stored.entries()) {
    // Releases 1.0 and 1.1 noted no credential, so the first that comes is taken for theirs.
    const unclaimed = id === loaded.id && !owners[index];
    if (!unclaimed && !(await canTakeOver(layout.sink(id), loaded))) continue;
    await writeFile(ownerFile(id), own, { mode: FILE_MODE, flush: true });
    return id;
  }
  return stored.includes(own) ? `${own}.${stored.length}` : own;
}

async function canTakeOver(folder: string, { sink, options }: LoadedSink): Promise<boolean> {
  const { state, settled } = (await readProgress(folder))?.progress ?? {};
  // A wrong key has stored nothing, and the right one should get what waits for it.
  if (state === undefined) return !settled?.delivered && !settled?.set_aside;
  return (await sink.sameProject?.(state, options, AbortSignal.timeout(ASK_MS)).catch(() => false)) ?? false;
}
