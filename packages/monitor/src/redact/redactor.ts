import { homedir } from "node:os";
import { type Episode, patch, stringifyEpisode, stringifyExact } from "@episodekit/schema";
import { hasEscapedLetters, literalScrubber, patternScrubber, type Scrubber } from "./echoes.ts";
import { homeNames, homeScrubber, ownHomeScrubber } from "./homes.ts";
import { maskConfig, secretsOfEnv } from "./mask-config.ts";
import { scrubJson } from "./scrub-json.ts";

export interface RedactOptions {
  /** More to take out of every string: exact texts, of any length, and patterns. */
  readonly secrets?: readonly (string | RegExp)[];
  /** Variables whose credentials are taken out. By default, the process's own. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The user's home folder, if it is not this process's. False leaves all home folder names in. */
  readonly home?: string | false;
  /** Your own redaction, which runs last. It returns a changed copy, or the episode itself. */
  readonly hook?: (episode: Episode) => Episode;
}

/** Each method returns its very argument when there is nothing to take out, and never modifies it. */
export interface Redactor {
  /** Ids, and a task's `hash` and `key`, stay as recorded. Throws if the episode is circular, or the hook throws. */
  episode(episode: Episode): Episode;
  config<T>(config: T): T;
  text(text: string): string;
}

/** A redactor keeps nothing between calls: a result depends only on the argument and these options. */
export function createRedactor(options: RedactOptions = {}): Redactor {
  const { secrets = [], env = process.env, home = homedir(), hook } = options;
  const known = [...secrets.filter((secret) => typeof secret === "string"), ...secretsOfEnv(env)].filter(Boolean);
  const knownScrubbers = known.length > 0 ? [literalScrubber(known)] : [];
  const others = [
    ...secrets.filter((secret) => typeof secret !== "string").map(patternScrubber),
    ...(home === false ? [] : ownHomeScrubber(home)),
  ];

  function scrubbersFor(found: ReadonlySet<string>, homes: readonly string[]): Scrubber[] {
    return [
      // One pass for all texts, so that a secret inside a longer one does not leave the rest of that behind.
      ...(found.size > 0 ? [literalScrubber([...known, ...found])] : knownScrubbers),
      ...others,
      ...(home !== false && homes.length > 0 ? [homeScrubber(homes)] : []),
    ];
  }

  function scrubbed<T>(value: T, json: string, scrubbers: readonly Scrubber[]): T {
    const needed = hasEscapedLetters(json) ? scrubbers : scrubbers.filter((scrubber) => scrubber.mayMatch(json));
    if (needed.length === 0) return value;
    const clean = scrubJson(value, (text) => apply(needed, text));
    return clean === value ? withoutShadowed(value, json) : clean;
  }

  return {
    episode(original) {
      const json = stringifyEpisode(original);
      const found = new Set<string>();
      const masked = maskConfigs(original, found);
      const clean = keepIdentity(original, scrubbed(masked, json, scrubbersFor(found, personalHomes(original, json))));
      return hook ? checked(hook(clean), clean) : clean;
    },
    config(config) {
      const json = stringifyExact(config);
      const found = new Set<string>();
      const masked = maskConfig(config, found);
      return scrubbed(masked, json, scrubbersFor(found, homeNames(json)));
    },
    text: (text) => apply(scrubbersFor(new Set(), homeNames(text)), text),
  };
}

const apply = (scrubbers: readonly Scrubber[], text: string) =>
  scrubbers.reduce((rest, scrubber) => scrubber.scrub(rest), text);

/** A line that was read is written again as it came, with the earlier values of a repeated key, which no scrubber sees. */
function withoutShadowed<T>(value: T, json: string): T {
  if (typeof value !== "object" || value === null || Array.isArray(value) || !Object.isFrozen(value)) return value;
  const rewritten = patch(value, {});
  return stringifyExact(rewritten) === json ? value : rewritten;
}

/** Where a trace keeps configuration. `legacy.refused` holds what a migration moved out of the other two. */
const CONFIG_PATHS = ["agent", "calls.*.sampling", "info.legacy.refused"].map((path) => `traces.*.${path}`.split("."));

function maskConfigs(episode: Episode, secrets: Set<string>): Episode {
  return CONFIG_PATHS.reduce(
    (masked, path) => changeAt(masked, path, (config) => maskConfig(config, secrets)),
    episode,
  );
}

/** Applies `change` to what is at a path, in which `*` is each item of a list. What it leaves alone is shared. */
function changeAt<T>(value: T, [key, ...rest]: readonly string[], change: (found: unknown) => unknown): T {
  if (key === undefined) return change(value) as T;
  if (key === "*" && Array.isArray(value)) {
    const items = value.map((item) => changeAt(item, rest, change));
    return items.every((item, index) => item === value[index]) ? value : (items as T);
  }
  if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return value;
  const member: unknown = Reflect.get(value, key);
  const changed = changeAt(member, rest, change);
  return Object.is(changed, member) ? value : (patch<object>(value, { [key]: changed }) as T);
}

/** A home folder that the task names is part of the problem, unless the host's config or traceback has it too. */
function personalHomes(episode: Episode, json: string): string[] {
  const names = homeNames(json);
  if (names.length === 0) return names;
  const { task, errors, traces } = episode;
  const ofTask = homeNames(stringifyExact(task.data));
  const tracebacks = [...errors, ...traces.flatMap((trace) => trace.errors)].map((error) => error.traceback);
  const ofHost = homeNames(stringifyExact([tracebacks, traces.map((trace) => trace.agent.config)]));
  return names.filter((name) => !ofTask.includes(name) || ofHost.includes(name));
}

/** Delivery counts episodes by id, and runs are paired by task, so no coincidence may change either. */
function keepIdentity(original: Episode, clean: Episode): Episode {
  if (clean === original) return clean;
  const restore = <T extends Pick<Episode, "id" | "task">>(before: T, after: T): T => {
    if (before.id === after.id && before.task === after.task) return after;
    const task = patch(after.task, { key: before.task.key, hash: before.task.hash });
    return patch<Pick<Episode, "id" | "task">>(after, { id: before.id, task }) as T;
  };
  const traces = clean.traces.map((trace, index) => restore(original.traces[index] ?? trace, trace));
  return patch(restore(original, clean), { traces });
}

function checked(result: Episode | undefined, given: Episode): Episode {
  if (result?.id === given.id && Array.isArray(result.traces)) return result;
  throw new TypeError("the redaction hook must return the episode, or a changed copy with the same id");
}
