// Reading settings from options and the environment. No message quotes a value, which may be a secret.
import { readFileSync } from "node:fs";
import { unescape as decode } from "node:querystring";
import { errorMessage } from "@episodekit/utils";
import * as z from "zod";

export class SettingProblem extends Error {}

/** A value, with the option or variable that it came from. */
export interface Setting {
  readonly name: string;
  readonly value: string;
}

/** A zod transform that reports a `SettingProblem` as an issue, so that it is found before any work starts. */
export function settings<Given, Settings>(resolve: (given: Given) => Settings) {
  return (given: Given, { issues }: z.core.ParsePayload): Settings => {
    try {
      return resolve(given);
    } catch (error) {
      if (!(error instanceof SettingProblem)) throw error;
      issues.push({ code: "custom", message: error.message, input: undefined });
      return z.NEVER;
    }
  };
}

/** The first of these environment variables that is not blank. */
export function variable(...names: string[]): Setting | undefined {
  return names.map((name) => ({ name, value: process.env[name]?.trim() ?? "" })).find(({ value }) => value);
}

export function fileOf(setting: Setting | undefined): string | undefined {
  try {
    return setting && readFileSync(setting.value, "utf8");
  } catch (error) {
    throw new SettingProblem(`${setting?.name} names a file that cannot be read: ${errorMessage(error)}`);
  }
}

export const basicAuth = (user: string, password: string) =>
  `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;

/** An address without its user and password, which become a header's value. */
export function address({ name, value }: Setting, example: string): { url: URL; authorization: string | undefined } {
  const url = URL.parse(value);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new SettingProblem(`${name} is not an http or https address, such as ${example}`);
  }
  const { username, password } = url;
  Object.assign(url, { username: "", password: "", hash: "" });
  return { url, authorization: username || password ? basicAuth(decode(username), decode(password)) : undefined };
}

/** OpenTelemetry's lists: `key=value,key=value`, percent-encoded. Its own parser drops a bad entry in silence. */
export function pairsOf(setting: Setting | undefined): Record<string, string> {
  const entries = (setting?.value ?? "").split(",").filter((entry) => entry.trim());
  const pairs = entries.map((entry, index) => {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(entry.trim()) ?? [];
    if (key) return [decode(key.trim()), decode(value.trim())];
    throw new SettingProblem(
      `entry ${index + 1} of ${setting?.name} is not key=value. Write a comma in a value as %2C`,
    );
  });
  return Object.fromEntries(pairs);
}

/** Honeycomb calls its key a team. */
export const isCredential = (header: string) => /auth|key|token|secret|password|cookie|signature|team/i.test(header);

/** The credentials in headers, without a scheme such as `Bearer`, and a Basic login's password. */
export function secretsOfHeaders(headers: Readonly<Record<string, string>>): string[] {
  return Object.entries(headers).flatMap(([name, value]) => {
    if (!isCredential(name)) return [];
    const credential = value.replace(/^\S+ +/, "");
    const login = /^basic /i.test(value) ? Buffer.from(credential, "base64").toString() : "";
    return [credential, login.slice(login.indexOf(":") + 1)].filter(Boolean);
  });
}
