import { validateHeaderName, validateHeaderValue } from "node:http";
import { SettingProblem } from "./setting-problem.ts";

export type HeaderValues = Readonly<Record<string, string>>;

/** Merges headers, of which the later win, under lower-case names. Throws a `SettingProblem` for one that is invalid. */
export function checkedHeaders(...layers: Readonly<Record<string, string | undefined>>[]): HeaderValues {
  const headers = layers
    .flatMap((layer) => Object.entries(layer))
    .flatMap(([name, value]) => {
      if (value === undefined) return [];
      try {
        validateHeaderName(name);
        validateHeaderValue(name, value);
      } catch {
        throw new SettingProblem(`the header ${name.split(/[^\w-]/)[0]} holds a character that HTTP does not allow`);
      }
      return [[name.toLowerCase(), value]];
    });
  return Object.fromEntries(headers);
}

/** The value of an `authorization` header for a user and a password. */
export const basicAuth = (user: string, password: string) =>
  `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;

/** Whether a header's name says that it holds a credential. Honeycomb calls its key a team. */
export const isCredential = (header: string) => /auth|key|token|secret|password|cookie|signature|team/i.test(header);

/** The values of the headers that hold a credential, in the order of their names. */
export const credentialsOf = (headers: HeaderValues): string[] =>
  Object.entries(headers)
    .filter(([name]) => isCredential(name))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, value]) => value);

/** The credentials in headers, without a scheme such as `Bearer`, and the password of a Basic login. */
export function secretsOfHeaders(headers: HeaderValues): string[] {
  return credentialsOf(headers).flatMap((value) => {
    const credential = value.replace(/^\S+ +/, "");
    const login = /^basic /i.test(value) ? Buffer.from(credential, "base64").toString() : "";
    return [credential, login.slice(login.indexOf(":") + 1)].filter(Boolean);
  });
}
