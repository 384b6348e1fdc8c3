import type { Sink } from "@episodekit/sink";
import { containsPath, errorMessage, isRecord } from "@episodekit/utils";

export type Options = Readonly<Record<string, unknown>>;

export interface OptionProblem {
  /** Dotted, and empty for the options as a whole. */
  readonly path: string;
  readonly message: string;
}

export interface Validated {
  readonly value?: unknown;
  readonly problems: readonly OptionProblem[];
}

/** Past this many values that could be text or JSON, a schema that names no path is not searched. */
const MAX_SEARCHED = 8;

/**
 * Validates options, some of which came from a command line as text. A Standard Schema cannot be asked
 * for a field's type, so we ask it to judge: a value stays text wherever the schema accepts text, and is
 * read as JSON only where it does not. Thus `port=80` becomes a number while `zip=01234` and `name=80` do not.
 */
export async function validateOptions(
  schema: Sink["options"],
  given: Options,
  texts: Readonly<Record<string, string>>,
): Promise<Validated> {
  const readings = new Map(Object.entries(texts).flatMap(([key, text]) => readAsJson(text).map((json) => [key, json])));
  const attempt = (asJson: readonly string[]) =>
    runSchema(
      schema,
      withPaths(given, { ...texts, ...Object.fromEntries(asJson.map((key) => [key, readings.get(key)])) }),
    );

  const asText = await attempt([]);
  const asJson: string[] = [];
  let result = asText;
  // A schema may stop at its first complaint, so go on while it has new ones.
  for (;;) {
    const { problems } = result;
    const blamed = [...readings.keys()].filter(
      (key) => !asJson.includes(key) && problems.some(({ path }) => containsPath(key, path)),
    );
    if (blamed.length === 0) break;
    asJson.push(...blamed);
    result = await attempt(asJson);
  }
  if (result.problems.length === 0) return result;

  // A union, or a check written by hand, may blame no field.
  if (readings.size <= MAX_SEARCHED) {
    for (const keys of subsets([...readings.keys()])) {
      const other = await attempt(keys);
      if (other.problems.length === 0) return other;
    }
  }
  // Where the schema wanted a string after all, its complaint about the text is the useful one.
  const aboutText = (problem: OptionProblem) =>
    /string/i.test(problem.message) ? asText.problems.find(({ path }) => path === problem.path) : undefined;
  return { problems: result.problems.map((problem) => aboutText(problem) ?? problem) };
}

async function runSchema(schema: Sink["options"], options: Options): Promise<Validated> {
  if (!schema) return { value: options, problems: [] };
  try {
    const result = await schema["~standard"].validate(options);
    if (!result.issues) return { value: result.value, problems: [] };
    const problems = Array.from(result.issues, ({ path = [], message }) => ({
      path: Array.from(path, (step) => String(typeof step === "object" ? step.key : step)).join("."),
      message,
    }));
    return { problems };
  } catch (error) {
    return { problems: [{ path: "", message: errorMessage(error) }] };
  }
}

function readAsJson(text: string): unknown[] {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "string" ? [] : [value];
  } catch {
    return [];
  }
}

/** Every subset, the smaller first. */
function subsets(keys: readonly string[]): string[][] {
  return keys
    .reduce<string[][]>((sets, key) => sets.flatMap((set) => [set, [...set, key]]), [[]])
    .sort((a, b) => a.length - b.length);
}

/** A copy of `options` with a value set at each dotted path. */
export function withPaths(options: Options, values: Options): Options {
  return Object.entries(values).reduce((all, [path, value]) => withPath(all, path.split("."), value), options);
}

function withPath(options: Options, [key = "", ...rest]: readonly string[], value: unknown): Options {
  const inner = Object.hasOwn(options, key) ? options[key] : undefined;
  return { ...options, [key]: rest.length === 0 ? value : withPath(isRecord(inner) ? inner : {}, rest, value) };
}
