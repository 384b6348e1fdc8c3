import { roleOfVariable } from "./names.ts";
import { CONFIG, Survey } from "./survey.ts";

/** The secrets and home folders in configs, such as a run's or a sink's options, and in the variables of a process. */
export function surveyConfigs(configs: readonly unknown[], env: Readonly<Record<string, string | undefined>> = {}) {
  const survey = new Survey();
  for (const config of configs) survey.mask(plainPart(config, []), CONFIG);
  const { homes } = survey;
  // A process has many variables that look random and are no secrets, so here only a name or a URL counts.
  const named = Object.entries(env).filter(
    ([name, value]) => !["unknown", "ordinary"].includes(roleOfVariable(name)) || value?.includes("://"),
  );
  survey.mask({ env: named }, CONFIG);
  return { secrets: survey.secrets, named: survey.named, homes };
}

/** The secrets in a config, or in a sink's options, for a redactor's `secrets`. */
export function findSecrets(config: unknown): string[] {
  const { secrets, named } = surveyConfigs([config]);
  return [...secrets.keys(), ...named.keys()];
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
