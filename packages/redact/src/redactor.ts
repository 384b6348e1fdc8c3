import { homedir } from "node:os";
import { type Episode, patch, stringifyEpisode, stringifyExact } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";
import { echoFinder, type Finder, hasEscapedLetters, patternFinder } from "./echoes.ts";
import { homeFinder, ownHomeFinder } from "./homes.ts";
import { surveyConfigs } from "./known.ts";
import { scrubJson } from "./scrub-json.ts";
import { type RedactionKind, replaceSpans, type Span } from "./spans.ts";
import { CONFIG, EPISODE, type Layout, OTHER, Survey } from "./survey.ts";
import { findSecretsInText } from "./text.ts";

export interface RedactOptions {
  /** More to take out of every string: exact texts, of any length, and patterns. */
  readonly secrets?: readonly (string | RegExp)[];
  /** Variables whose credentials are taken out. By default, the process's own. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Configs, such as a run's, whose credentials and home folder names are taken out of every episode. */
  readonly configs?: readonly unknown[];
  /** The user's home folder, if it is not this process's. False leaves all home folder names in. */
  readonly home?: string | false;
  /** Your own redaction, which runs last. It returns a changed copy, or the episode itself. */
  readonly hook?: (episode: Episode) => Episode;
}

/** What has been taken out of episodes and configs. It never holds a value. */
export interface RedactionReport {
  /** How many episodes were looked at. */
  readonly checked: number;
  /** How many of them had a replacement. What a `hook` changes is not counted. */
  readonly episodes: number;
  /** How many configs had one. A monitor has one config: the run's, with its name and model. */
  readonly configs: number;
  readonly replacements: Readonly<Record<RedactionKind, number>>;
}

/** Each method returns its very argument when there is nothing to take out, and never modifies it. */
export interface Redactor {
  /** Ids, and a task's `hash` and `key`, stay as recorded. Throws if the episode is circular, or the hook throws. */
  episode(episode: Episode): Episode;
  config<T>(config: T): T;
  /** For messages and logs. It is not counted. */
  text(text: string): string;
  /** Whether `output`, which is data made from this episode, holds a key, a password or one of `secrets`. */
  exposes(episode: Episode, output: unknown): boolean;
  /** The counts so far. */
  report(): RedactionReport;
}

/** A result depends only on the argument and these options, never on an earlier call. */
export function createRedactor(options: RedactOptions = {}): Redactor {
  return createRedactorHolding([], options);
}

/** `keys` are known to be credentials, whatever they look like. */
export function createRedactorHolding(keys: readonly string[], options: RedactOptions): Redactor {
  const { secrets = [], env = process.env, configs = [], home = homedir(), hook } = options;
  const known = surveyConfigs(configs, env);
  const texts = new Map(known.secrets);
  for (const key of keys) if (key) texts.set(key, "key");
  for (const secret of secrets) if (secret && typeof secret === "string") texts.set(secret, "custom");
  const standing = [
    ...(texts.size > 0 ? [echoFinder(texts)] : []),
    ...secrets.filter((secret) => secret instanceof RegExp).map(patternFinder),
    ...(home === false ? [] : [...ownHomeFinder(home), ...homeFinder(known.homes)]),
  ];
  // A message is no training data, so it also loses a key that is a plain word.
  const named = echoFinder(known.named);
  const counts = { checked: 0, episodes: 0, configs: 0 };
  const replacements = { key: 0, password: 0, setting: 0, home: 0, custom: 0 };

  /** What is worth looking for in the strings of this JSON text. */
  function findersFor(survey: Survey, json: string): Finder[] {
    const absent = standing.filter((finder) => !finder.mayMatch(json));
    return [
      ...(absent.length === 0 || hasEscapedLetters(json) ? standing : standing.filter((one) => !absent.includes(one))),
      ...(survey.secrets.size > 0 ? [echoFinder(survey.secrets)] : []),
      ...(home === false ? [] : homeFinder(survey.homes)),
    ];
  }

  function redact<T>(value: T, layout: Layout, json: string, more: readonly Finder[] = []) {
    const survey = new Survey();
    const { replaced } = survey;
    let clean = survey.mask(value, layout);
    const finders = [...findersFor(survey, json), ...more];
    if (finders.length + survey.texts.size > 0) {
      clean = scrubJson(clean, (text) => {
        const spans = survey.texts.has(text) ? findSecretsInText(text) : [];
        for (const finder of finders) finder.find(text, spans);
        return spans.length > 0 ? replaceSpans(text, spans, (kind) => replaced.push(kind)) : text;
      });
    }
    if (clean === value && finders.length > 0) clean = withoutShadowed(value, json, finders);
    return { clean, replaced };
  }

  function count(replaced: readonly RedactionKind[]): void {
    for (const kind of replaced) replacements[kind]++;
  }

  return {
    episode(original) {
      const { clean, replaced } = redact(original, EPISODE, stringifyEpisode(original));
      const kept = keepIdentity(original, clean);
      const result = hook ? checked(hook(kept), kept) : kept;
      counts.checked++;
      if (replaced.length > 0) counts.episodes++;
      count(replaced);
      return result;
    },
    config(config) {
      const { clean, replaced } = redact(config, CONFIG, stringifyExact(config));
      if (replaced.length > 0) counts.configs++;
      count(replaced);
      return clean;
    },
    text(text) {
      return redact(text, OTHER, text, [named]).clean;
    },
    exposes(episode, output) {
      const survey = new Survey();
      survey.mask(episode, EPISODE);
      const finders = findersFor(survey, stringifyEpisode(episode));
      if (finders.length + survey.texts.size + survey.replaced.length === 0) return false;
      // A short password is known only by its name, so the output is also read as a text.
      return spansIn(JSON.stringify(output, readable), finders).some(({ kind }) => kind !== "home");
    },
    report: () => ({ ...counts, replacements: { ...replacements } }),
  };
}

/** A row may hold its text as UTF-8. `value` is what `toJSON` made of the member. */
function readable(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const member = this[name];
  if (member instanceof Uint8Array) return new TextDecoder().decode(member);
  return typeof value === "bigint" ? String(value) : value;
}

function spansIn(text: string, finders: readonly Finder[]): Span[] {
  const spans = findSecretsInText(text);
  for (const finder of finders) finder.find(text, spans);
  return spans;
}

/** A line that was read is written again as it came, with the earlier values of a repeated key, which no walk sees. */
function withoutShadowed<T>(value: T, json: string, finders: readonly Finder[]): T {
  if (!isRecord(value) || !Object.isFrozen(value)) return value;
  const found = spansIn(json, finders).length;
  const rewritten = patch(value, {});
  return found > 0 && spansIn(stringifyExact(rewritten), finders).length < found ? rewritten : value;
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
