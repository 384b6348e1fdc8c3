// Providers bend the protocol in many ways, and none of them may throw into the agent. These read
// whatever is there, and give nothing for a value of the wrong type.

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});

export const items = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

/** A string that is not empty. */
export const text = (value: unknown) => (typeof value === "string" && value !== "" ? value : undefined);

export const integer = (value: unknown) => (Number.isSafeInteger(value) ? (value as number) : undefined);

export const finite = (value: unknown) => (Number.isFinite(value) ? (value as number) : undefined);

export function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
