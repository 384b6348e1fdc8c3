// Providers bend the protocol in many ways, and none of them may throw into the agent. These read
// whatever is there, and give nothing for a value of the wrong type.

import { isRecord } from "@episodekit/utils";

export type Fields = Readonly<Record<string, unknown>>;

export const fields = (value: unknown): Fields => (isRecord(value) ? value : {});

export const items = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);

/** A list that is not empty. */
export const some = <Item>(list: Item[]) => (list.length > 0 ? list : undefined);

/** A string that is not empty. */
export const text = (value: unknown) => (typeof value === "string" && value !== "" ? value : undefined);

export const integer = (value: unknown) => (Number.isSafeInteger(value) ? (value as number) : undefined);

export const finite = (value: unknown) => (Number.isFinite(value) ? (value as number) : undefined);

export function parseJson(source: string, parse: (source: string) => unknown = JSON.parse): unknown {
  try {
    return parse(source);
  } catch {
    return undefined;
  }
}
