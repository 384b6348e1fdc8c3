/**
 * What was replaced: a `key` or token, a `password`, another header or variable of a config (a `setting`), the name of
 * a `home` folder, one of your own `secrets` (`custom`), or the `tokens` of a message that held any of these.
 */
export type RedactionKind = "key" | "password" | "setting" | "home" | "custom" | "tokens";

/** What has been taken out of episodes, configs and the names of metrics. It never holds a value. */
export interface RedactionReport {
  /** How many episodes were looked at. */
  readonly checked: number;
  /** How many of them had a replacement. What a `hook` changes is not counted. */
  readonly episodes: number;
  /** How many configs had one. A monitor has one config: the run's, with its name and model. */
  readonly configs: number;
  readonly replacements: Readonly<Record<RedactionKind, number>>;
}

export const emptyReport = () => ({
  checked: 0,
  episodes: 0,
  configs: 0,
  replacements: { key: 0, password: 0, setting: 0, home: 0, custom: 0, tokens: 0 },
});

/** The sum of some reports, such as those of several threads. With none, every count is 0. */
export function addReports(...reports: readonly RedactionReport[]): RedactionReport {
  const sum = emptyReport();
  for (const { checked, episodes, configs, replacements } of reports) {
    sum.checked += checked;
    sum.episodes += episodes;
    sum.configs += configs;
    for (const [kind, count] of Object.entries(replacements)) sum.replacements[kind as RedactionKind] += count;
  }
  return sum;
}
