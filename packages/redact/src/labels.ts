import { holdsCredentials, holdsVariables, type Role, roleOfField, roleOfVariable } from "./names.ts";

/** What a value's name says about it. */
export interface Label {
  readonly name: string;
  readonly role: Role;
  /** It is a header or an environment variable. */
  readonly isVariable: boolean;
  readonly holdsVariables: boolean;
  readonly holdsCredentials: boolean;
  /** The name is a plain word, with no secret in it. */
  readonly isPlain: boolean;
}

/** The same few names come in every episode, and judging one takes a dozen patterns. */
const labels = new Map<string, Label>();
const MAX_LABELS = 4096;

export function fieldLabel(name: string): Label {
  let label = labels.get(name);
  if (label) return label;
  label = {
    name,
    role: roleOfField(name),
    isVariable: false,
    holdsVariables: holdsVariables(name),
    holdsCredentials: holdsCredentials(name),
    isPlain: /^[a-z_]{0,32}$/.test(name),
  };
  if (labels.size >= MAX_LABELS) labels.clear();
  if (name.length <= 64) labels.set(name, label);
  return label;
}

export const UNNAMED = fieldLabel("");
export const variableLabel = (name: string): Label => ({
  ...UNNAMED,
  name,
  role: roleOfVariable(name),
  isVariable: true,
});

/** In `credentials: { region, value }` only some members are secrets, so they need more proof than in `api_keys`. */
export function memberRole({ name, role }: Label, member: string): Role {
  if (role === "password" || role === "credential") return role;
  if (role === "ordinary") return "unknown";
  if (role !== "token") return "key";
  return /^(?:key|value)$/.test(member) || /cookies$/i.test(name) ? "token" : "key";
}

/** In a command's arguments, `--api-key` names the item after it. */
export function flagLabel(previous: unknown, item: unknown): Label | undefined {
  if (typeof previous !== "string" || typeof item !== "string") return undefined;
  if (!/^--?[a-z][\w-]*$/i.test(previous) || item.startsWith("-")) return undefined;
  return { ...UNNAMED, name: previous, role: roleOfVariable(previous) };
}
