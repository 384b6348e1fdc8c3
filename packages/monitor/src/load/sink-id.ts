import { createHash } from "node:crypto";
import { mapStrings } from "@episodekit/schema/exact";
import { isRecord } from "@episodekit/utils";
import type { Options } from "./options.ts";

/**
 * The key of a sink's state when the user gives none. It is safe in a path and shows no option. It hashes
 * the options as given, so that a default added by a later release of the sink leaves it alone. It leaves out
 * `secrets`, so that a rotated token does too.
 */
export function defaultId(name: string, options: Options, secrets: readonly string[] = []): string {
  const label = name.replace(/[^\w-]+/g, "_").slice(0, 48);
  // An address that is secret as a whole, as a webhook's is, still tells one destination from another.
  const tokens = secrets.filter((secret) => secret && !secret.includes("://"));
  const withoutTokens = (text: string) => tokens.reduce((rest, token) => rest.replaceAll(token, ""), text);
  const settings = mapStrings(canonical(options, []), withoutTokens);
  if (label === name && JSON.stringify(settings) === "{}") return name;
  const digest = createHash("sha256").update(JSON.stringify([name, settings]));
  return `${label}-${digest.digest("hex").slice(0, 12)}`;
}

/** `port=80` equals `{ port: 80 }`. A function or a live object, such as a client, has no lasting identity. */
function canonical(value: unknown, parents: readonly unknown[]): unknown {
  if (value === undefined || typeof value === "function" || parents.includes(value)) return undefined;
  if (Array.isArray(value)) return value.map((item) => canonical(item, [...parents, value]));
  if (!isRecord(value) || value instanceof URL || value instanceof RegExp) return String(value);
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return undefined;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, canonical(value[key], [...parents, value])]));
}
