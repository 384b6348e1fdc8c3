/** The first of these environment variables that is set and not blank. */
export function findVariable(...names: string[]): { name: string; value: string } | undefined {
  return names.map((name) => ({ name, value: process.env[name]?.trim() ?? "" })).find(({ value }) => value);
}

export const variable = (...names: string[]) => findVariable(...names)?.value;
