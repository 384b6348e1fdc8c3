import { mapStrings, patch } from "@episodekit/schema";
import { echoesOf, isCredentialField, isCredentialName, looksLikeToken, maskUrls, REDACTED } from "./credentials.ts";

// A key may be a whole dotted path, where a migration has moved a field.
const HEADERS = /(^|[_.])headers$|Headers$/;
const VARIABLES = /(^|\.)(env|env_?vars|environment(_var(iable)?s)?|secrets)$/i;
/** Deeper than any record that can be read, so only a circular value gets there. */
const MAX_DEPTH = 1000;

/**
 * A config with its header values, environment values and credentials masked, and their names kept. The
 * values that are secrets, as opposed to settings such as `LANG`, are added to `secrets`.
 */
export function maskConfig<T>(config: T, secrets: Set<string>): T {
  const found = (name: string, value: string) => {
    for (const echo of echoesOf(name, value)) secrets.add(echo);
  };

  function maskValue(name: string, value: string): string {
    maskUrls(value, found);
    if (isCredentialName(name) || looksLikeToken(name, value)) found(name, value);
    return value === "" ? value : REDACTED;
  }

  /** A list holds `NAME=value`, `Name: value`, a bare name, or a pair. */
  function maskListed(item: unknown, depth: number): unknown {
    if (typeof item === "string") {
      return item.replace(/^([\w-]+)(=|: *)(.*)$/s, (_, name, mark, value) => name + mark + maskValue(name, value));
    }
    if (!Array.isArray(item) || item.length !== 2) return visit("", item, depth);
    const value = mapStrings<unknown>(item[1], (text) => maskValue(String(item[0]), text));
    return value === item[1] ? item : [item[0], value];
  }

  function visit(key: string, value: unknown, depth: number): unknown {
    if (typeof value === "string") {
      if (!isCredentialField(key) || value === "") return maskUrls(value, found);
      found(key, value);
      return REDACTED;
    }
    if (typeof value !== "object" || value === null) return value;
    if (depth > MAX_DEPTH) throw new RangeError("the config is circular, or nested too deeply");
    const holdsValues = HEADERS.test(key) || VARIABLES.test(key);

    if (Array.isArray(value)) {
      const items = value.map((item) => (holdsValues ? maskListed(item, depth + 1) : visit("", item, depth + 1)));
      return items.every((item, index) => Object.is(item, value[index])) ? value : items;
    }
    // In a run's config, `env` is also the name of the environment's own settings.
    const isEnvironment = key === "env" && ["id", "taskset", "name"].some((field) => Object.hasOwn(value, field));
    const changes = Object.entries(value).flatMap(([name, member]) => {
      const isValue = typeof member === "string" && holdsValues && (!isEnvironment || name === name.toUpperCase());
      const masked = isValue ? maskValue(name, member) : visit(name, member, depth + 1);
      return Object.is(masked, member) ? [] : [[name, masked]];
    });
    return changes.length === 0 ? value : patch(value, Object.fromEntries(changes));
  }

  return visit("", config, 1) as T;
}

/** The secrets in a config, or in a sink's options, for a redactor's `secrets`. */
export function findSecrets(config: unknown): string[] {
  const secrets = new Set<string>();
  maskConfig(plainPart(config, []), secrets);
  return [...secrets];
}

/** Options may hold a live object, such as a client, that leads anywhere. */
function plainPart(value: unknown, parents: readonly unknown[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof URL) return value.href;
  if (parents.includes(value)) return undefined;
  if (Array.isArray(value)) return value.map((item) => plainPart(item, [...parents, value]));
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return undefined;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plainPart(item, [...parents, value])]));
}

/** The values of the variables whose names say that they are credentials. */
export function secretsOfEnv(env: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(env).flatMap(([name, value]) => (value && isCredentialName(name) ? echoesOf(name, value) : []));
}
