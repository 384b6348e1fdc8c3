import { toDotPath } from "zod/v4/core";
import { isRawObject, membersOf, type RawObject, toRaw, withMembers } from "../exact/raw.ts";
import { orderedObject } from "../exact/spelling.ts";
import { withLegacy } from "../legacy.ts";
import type { Episode } from "../model/episode.ts";
import type { Task } from "../model/task.ts";
import { toEpisode } from "../parse-episode.ts";
import { taskHash } from "../task-hash.ts";
import type { MigrationTarget, Path, Refusal } from "./refusal.ts";
import { findRefusals } from "./refusals.ts";

export interface MigrationChange {
  /** The field, such as `traces[0].agent.config.retries.include`. */
  readonly path: string;
  /** `moved`: its value is now in `legacy.refused`, under `path`. `filled`: it was missing, and is now empty or says what older fields do. */
  readonly action: "moved" | "filled";
  readonly reason: string;
}

export interface Migration {
  /** The episode that was given, if it needed no change. */
  readonly episode: Episode;
  readonly changes: readonly MigrationChange[];
}

export interface MigrateOptions {
  /** The release of verifiers to write for. The default is 0.4.0, and does not change. */
  readonly target?: MigrationTarget | undefined;
}

const TARGETS: readonly MigrationTarget[] = ["0.4.0", "0.4.1.dev86"];

/**
 * An episode that the target's reader accepts. Whatever it would refuse moves, with its path, to
 * `info.legacy.refused` of its trace; a field of the episode itself goes to the first trace, or with none to the
 * episode's `legacy.refused`. Migrating the result changes nothing.
 */
export function migrateEpisode(original: Episode, options: MigrateOptions): Migration;
/** The same for verifiers 0.4.0. This form can be passed to `map`. */
export function migrateEpisode(original: Episode): Migration;
export function migrateEpisode(original: Episode, { target = "0.4.0" }: MigrateOptions = {}): Migration {
  if (!TARGETS.includes(target))
    throw new RangeError(`Cannot write for verifiers ${target}: use ${TARGETS.join(" or ")}.`);
  const changes: MigrationChange[] = [];
  let episode = original;
  // One refusal can hide another, such as a conflict between two settings behind an unknown third.
  for (let found = [...findRefusals(episode, target)]; found.length > 0; found = [...findRefusals(episode, target)]) {
    episode = resolve(episode, found, changes);
  }
  if (episode === original) return { episode, changes };
  const stale = staleHashes(original, episode);
  return { episode: stale.length > 0 ? resolve(episode, stale, changes) : episode, changes };
}

/** A hash that matched its task's data must still do so. `key` is the task's identity, and stays. */
function staleHashes(before: Episode, after: Episode): Refusal[] {
  const check = (was: Task | undefined, { data, hash }: Task, path: Path): Refusal[] => {
    if (hash == null || was === undefined) return [];
    const replacement = taskHash(data);
    const isStale = replacement !== hash && taskHash(was.data) === hash;
    return isStale ? [{ path: [...path, "task", "hash"], reason: "the task's data changed", replacement }] : [];
  };
  return [
    ...check(before.task, after.task, []),
    ...after.traces.flatMap(({ task }, index) => check(before.traces[index]?.task, task, ["traces", index])),
  ];
}

type Draft = Record<PropertyKey, unknown>;

function resolve(episode: Episode, refusals: readonly Refusal[], changes: MigrationChange[]): Episode {
  const draft = toRaw(episode) as Draft;
  const traces = draft.traces as Draft[];
  const moved = new Map<Draft, [string, unknown][]>();
  const changesBefore = changes.length;

  for (const { path, reason, replacement } of refusals) {
    const key = path.at(-1) as string;
    const parent = path.slice(0, -1).reduce<unknown>((value, step) => (value as Draft | undefined)?.[step], draft);
    // It may have left with an earlier refusal.
    if (!isRawObject(parent) || (!Object.hasOwn(parent, key) && replacement === undefined)) continue;

    const dotted = toDotPath([...path]);
    const isPresent = Object.hasOwn(parent, key);
    changes.push({ path: dotted, action: isPresent ? "moved" : "filled", reason });
    if (isPresent) {
      const owner = traces[path[0] === "traces" ? (path[1] as number) : 0] ?? draft;
      if (!moved.has(owner)) moved.set(owner, []);
      moved.get(owner)?.push([dotted, parent[key]]);
    }
    if (replacement === undefined) delete (parent as Draft)[key];
    else (parent as Draft)[key] = toRaw(replacement);
  }
  if (changes.length === changesBefore) throw new Error(`cannot migrate ${toDotPath([...(refusals[0]?.path ?? [])])}`);

  for (const [owner, entries] of moved) {
    if (owner === draft) draft.legacy = withRefused(draft, entries).legacy;
    else owner.info = withRefused(membersOf(owner.info), entries);
  }
  return toEpisode(draft);
}

/** Adds to the `legacy.refused` that is there, unless that would overwrite anything. */
function withRefused(holder: RawObject, entries: readonly [string, unknown][]): RawObject {
  const legacy = membersOf(holder.legacy);
  const { refused } = legacy;
  if (!isRawObject(refused) || entries.some(([path]) => Object.hasOwn(refused, path))) {
    return withLegacy(holder, { refused: orderedObject(entries) });
  }
  return withMembers(holder, {
    legacy: withMembers(legacy, { refused: withMembers(refused, orderedObject(entries)) }),
  });
}
