import { homedir } from "node:os";
import { type Episode, patch, stringifyExact } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";
import { surveyConfigs } from "./configs.ts";
import { echoFinder, type Finder, patternFinder } from "./echoes.ts";
import { homeFinder, ownHomeFinder } from "./homes.ts";
import { addReports, emptyReport, type RedactionKind, type RedactionReport } from "./report.ts";
import { scrubJson } from "./scrub-json.ts";
import { replaceSpans, type Span } from "./spans.ts";
import { CONFIG, EPISODE, type Layout, OTHER, Survey } from "./survey.ts";
import { overwriteTokenIds } from "./token-ids.ts";

export interface RedactOptions {
  /** More to take out of every string: exact texts, of any length, and patterns. */
  readonly secrets?: readonly (string | RegExp)[];
  /** Credentials that you hold, such as a sink's. They are taken out whatever they look like, and counted as keys. */
  readonly keys?: readonly string[];
  /** Variables whose credentials are taken out. By default, the process's own. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Configs, such as a run's, whose credentials and home folder names are taken out of every episode. */
  readonly configs?: readonly unknown[];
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
  /** Redacts the names in a row of metrics. A name that then equals another gets a number, as in `[REDACTED]#1`. */
  metrics<T extends Readonly<Record<string, unknown>>>(values: T): T;
  /** For messages and logs. It is not counted. */
  text(text: string): string;
  /** The counts so far. */
  report(): RedactionReport;
  /** The counts so far, which then start again from 0. */
  takeReport(): RedactionReport;
}

/** A result depends only on the argument and these options, never on an earlier call. */
export function createRedactor(options: RedactOptions = {}): Redactor {
  const { secrets = [], keys = [], env = process.env, configs = [], home = homedir(), hook } = options;
  const known = surveyConfigs(configs, env);
  const texts = new Map(known.secrets);
  for (const key of keys) if (key) texts.set(key, "key");
  for (const secret of secrets) if (secret && typeof secret === "string") texts.set(secret, "custom");
  const ofOptions = [
    ...(texts.size > 0 ? [echoFinder(texts)] : []),
    ...secrets.filter((secret) => secret instanceof RegExp).map(patternFinder),
    ...(home === false ? [] : [...ownHomeFinder(home), ...homeFinder(known.homes)]),
  ];
  // A message is no training data, so it also loses a key that is a plain word.
  const ofMessages = [...ofOptions, echoFinder(known.named)];
  let counts = emptyReport();

  function redact<T>(value: T, layout: Layout, given = ofOptions) {
    const survey = new Survey();
    const { replaced, strings } = survey;
    const masked = survey.mask(value, layout);
    const allText = given.length > 0 ? strings.join("\n") : "";
    const finders = [
      ...given.filter((finder) => finder.mayMatch(allText)),
      ...(survey.secrets.size > 0 ? [echoFinder(survey.secrets)] : []),
      ...(home === false ? [] : homeFinder(survey.homes)),
    ];
    const spans = new Map<string, Span[]>();
    for (const text of finders.length > 0 ? strings : survey.spans.keys()) {
      const found = [...(survey.spans.get(text) ?? [])];
      for (const finder of finders) finder.find(text, found);
      if (found.length > 0) spans.set(text, found);
    }
    const scrub = (text: string) => replaceSpans(text, spans.get(text) ?? [], (kind) => replaced.push(kind));
    return { clean: spans.size > 0 ? scrubJson(masked, scrub) : masked, replaced };
  }

  /** Counts the replacements, and says whether there were any. */
  function count(replaced: readonly RedactionKind[]): boolean {
    for (const kind of replaced) counts.replacements[kind]++;
    return replaced.length > 0;
  }

  return {
    episode(original) {
      const { clean, replaced } = redact(original, EPISODE);
      const redacted =
        clean === original
          ? withoutRepeatedKeys(original, ofOptions)
          : restoreIds(original, withoutTokenIds(original, clean, replaced));
      const result = hook ? checked(hook(redacted), redacted) : redacted;
      counts.checked++;
      if (count(replaced)) counts.episodes++;
      return result;
    },
    config(config) {
      const { clean, replaced } = redact(config, CONFIG);
      if (count(replaced)) counts.configs++;
      return clean === config ? withoutRepeatedKeys(config, ofOptions) : clean;
    },
    metrics(values) {
      // The names go through as values, since a key that is a plain word is never changed.
      const names = Object.keys(values);
      const { clean, replaced } = redact(names, OTHER);
      if (!count(replaced)) return values;
      const renamed = new Map<string, unknown>();
      for (const [index, name] of clean.entries()) {
        renamed.set(renamed.has(name) ? `${name}#${index}` : name, values[names[index] as string]);
      }
      return Object.fromEntries(renamed) as typeof values;
    },
    text: (text) => redact(text, OTHER, ofMessages).clean,
    report: () => addReports(counts),
    takeReport() {
      const taken = counts;
      counts = emptyReport();
      return taken;
    },
  };
}

/**
 * A line that was read is written again as it came, with the earlier values of a repeated key, which no walk sees.
 * If a known secret stands in one of those, the value is written afresh.
 */
function withoutRepeatedKeys<T>(value: T, finders: readonly Finder[]): T {
  if (finders.length === 0 || !isRecord(value) || !Object.isFrozen(value)) return value;
  const countIn = (json: string) => {
    const spans: Span[] = [];
    for (const finder of finders) if (finder.mayMatch(json)) finder.find(json, spans);
    return spans.length;
  };
  const found = countIn(stringifyExact(value));
  if (found === 0) return value;
  const rewritten = patch(value, {});
  return countIn(stringifyExact(rewritten)) < found ? rewritten : value;
}

function withoutTokenIds(original: Episode, clean: Episode, replaced: RedactionKind[]): Episode {
  const traces = clean.traces.map((trace, index) =>
    overwriteTokenIds(original.traces[index] ?? trace, trace, () => replaced.push("tokens")),
  );
  return patch(clean, { traces });
}

/** Delivery counts episodes by id, and runs are paired by task, so no coincidence may change either. */
function restoreIds(original: Episode, clean: Episode): Episode {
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
