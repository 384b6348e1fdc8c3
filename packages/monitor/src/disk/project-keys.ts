import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { classify } from "../delivery/failure.ts";
import type { LoadedSink } from "../load/index.ts";
import { FILE_MODE, ifPresent } from "./files.ts";
import type { Layout } from "./layout.ts";
import { readProgress } from "./progress-file.ts";

const ASK_MS = 10_000;

/** Gives its id to a sink whose credential may choose its project, with the ids that its other credentials have. */
export async function withProjectId(layout: Layout, loaded: LoadedSink): Promise<LoadedSink> {
  const stored = (await layout.sinks()).filter((id) => id === loaded.id || id.startsWith(`${loaded.id}.`));
  const id = await idForProject(layout, loaded, stored);
  return { ...loaded, id, otherKeyIds: stored.filter((other) => other !== id) };
}

/**
 * Each credential has its own progress, under the sink's id and a hash. A new one takes over another's only where that
 * is known to lose nothing, and notes so in a file.
 */
async function idForProject(layout: Layout, loaded: LoadedSink, stored: readonly string[]): Promise<string> {
  const hash = createHash("sha256").update(`${loaded.id} ${loaded.projectKey}`).digest("hex");
  const own = `${loaded.id}.${hash.slice(0, 8)}`;
  const ownerFile = (id: string) => join(layout.sink(id), "owner");
  const owners = await Promise.all(stored.map((id) => ifPresent(readFile(ownerFile(id), "utf8"))));

  const found = stored.find((id, index) => (owners[index] ?? id).startsWith(own));
  if (found) return found;
  for (const [index, id] of stored.entries()) {
    // Releases 1.0 and 1.1 noted no credential, so the first that comes is taken for theirs.
    const isUnowned = id === loaded.id && !owners[index];
    const isSame = isUnowned || (await canTakeOver(layout.sink(id), loaded));
    if (isSame) await writeFile(ownerFile(id), own, { mode: FILE_MODE, flush: true });
    // While the destination cannot be asked, the run goes on where it was, and the next opening asks again.
    if (isSame !== false) return id;
  }
  return stored.includes(own) ? `${own}.${stored.length}` : own;
}

/** Undefined if the destination cannot be asked at the moment. */
async function canTakeOver(folder: string, { sink, options }: LoadedSink): Promise<boolean | undefined> {
  const { state, settled } = (await readProgress(folder))?.progress ?? {};
  // A wrong key has stored nothing, and the right one should get what waits for it.
  if (state === undefined) return !settled?.delivered && !settled?.set_aside;
  if (!sink.sameProject) return false;
  const asked = sink.sameProject(state, options, AbortSignal.timeout(ASK_MS));
  return asked.catch((error) => (classify(error).kind === "fatal" ? false : undefined));
}
