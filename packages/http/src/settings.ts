// Reads a connection's settings from options and the environment. No message quotes a value, which may be a secret.
import { readFileSync } from "node:fs";
import { unescape as decode } from "node:querystring";
import { errorMessage } from "@episodekit/utils";
import { basicAuth } from "./headers.ts";
import { SettingProblem } from "./setting-problem.ts";

/** A value, with the option or variable that it came from. */
export interface Setting {
  readonly name: string;
  readonly value: string;
}

/** Makes a zod transform that reports a `SettingProblem` as an issue, so that it is found before any work starts. */
export function reportingProblems<Given, Settings>(resolve: (given: Given) => Settings) {
  return (given: Given, { issues }: { issues: unknown[] }): Settings => {
    try {
      return resolve(given);
    } catch (error) {
      if (!(error instanceof SettingProblem)) throw error;
      issues.push({ code: "custom", path: error.option ? [error.option] : [], message: error.message });
      // zod ignores the result of a transform that has an issue.
      return undefined as never;
    }
  };
}

/** The first of these environment variables that is not blank. */
export function variable(...names: string[]): Setting | undefined {
  return names.map((name) => ({ name, value: process.env[name]?.trim() ?? "" })).find(({ value }) => value);
}

/** The text of the file that a setting names. */
export function fileOf(setting: Setting | undefined): string | undefined {
  try {
    return setting && readFileSync(setting.value, "utf8");
  } catch (error) {
    throw new SettingProblem(`${setting?.name} names a file that cannot be read: ${errorMessage(error)}`);
  }
}

/** An address without its user and password, which become the value of an `authorization` header. */
export function address({ name, value }: Setting, example: string): { url: URL; authorization: string | undefined } {
  const url = URL.parse(value);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new SettingProblem(`${name} is not an http or https address, such as ${example}`);
  }
  const { username, password } = url;
  Object.assign(url, { username: "", password: "", hash: "" });
  return { url, authorization: username || password ? basicAuth(decode(username), decode(password)) : undefined };
}
