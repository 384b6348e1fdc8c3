// A link names a run in a way that means the same run whatever the order of the paths, and wherever they are kept.
import type { SavedRun } from "@episodekit/reader";

type Named = Pick<SavedRun, "name" | "path" | "label">;

/** `name`, then `name (folder)`, `name (parent/folder)` and so on. */
export function spellings({ name, path, label }: Named): string[] {
  const parts = (path === "-" ? label : path).split(/[/\\]/).filter(Boolean);
  const own = name || "run";
  return [own, ...parts.map((_, at) => `${own} (${parts.slice(-at - 1).join("/")})`)];
}

/** The shortest spelling that fits none of the other runs. */
export function idOf(run: Named, all: readonly Named[]): string {
  const own = spellings(run);
  const taken = new Set(all.filter((other) => other !== run && (other.name || "run") === own[0]).flatMap(spellings));
  return own.find((spelling) => !taken.has(spelling)) ?? `${own[0]} (${run.path})`;
}
