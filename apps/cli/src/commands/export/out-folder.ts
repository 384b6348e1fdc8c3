import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import type { SavedRun } from "@episodekit/reader";
import { errorMessage } from "@episodekit/utils";
import { withDraft } from "../../draft.ts";
import { StartError } from "../../exit.ts";

type WriteFile = (path: string, bytes: Uint8Array) => Promise<void>;

/** Makes the folder that `--out` names, whole or not at all. It must be new or empty, and in no run that is read. */
export async function writeFolder<Result>(
  out: string,
  runs: readonly SavedRun[],
  fill: (write: WriteFile) => Promise<Result>,
): Promise<Result> {
  function refusing<Value>(step: () => Value): Value {
    try {
      return step();
    } catch (cause) {
      throw new StartError(`Cannot write --out ${out}: ${errorMessage(cause)}.`, { cause });
    }
  }
  const target = refusing(() => emptyPlace(out, runs));
  return withDraft(target, async (draft) => {
    refusing(() => mkdirSync(draft));
    const result = await fill((path, bytes) => {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      return writeFile(join(draft, path), bytes);
    });
    // A folder that exists may be a mount point, or a shell's working folder, so it is filled and not replaced.
    if (existsSync(target)) for (const name of readdirSync(draft)) renameSync(join(draft, name), join(target, name));
    else renameSync(draft, target);
    return result;
  });
}

function emptyPlace(out: string, runs: readonly SavedRun[]): string {
  const target = existsSync(out) ? realpathSync(out) : join(realpathSync(dirname(out)), basename(out));
  if (runs.some(({ path }) => target.startsWith(path + sep))) throw new Error("it is inside a run that is read");
  if (existsSync(target) && (!statSync(target).isDirectory() || readdirSync(target).length > 0)) {
    throw new Error("it must be a new or empty folder");
  }
  return target;
}
