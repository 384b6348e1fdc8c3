export interface ConfigProblem {
  /** Such as `eval.env[0].group_size`. Empty for the config as a whole. */
  readonly path: string;
  readonly message: string;
}

/** A run could not start. It lists every problem that was found. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  readonly code = "ERR_RUN_CONFIG";
  readonly problems: readonly ConfigProblem[];

  constructor(problems: readonly ConfigProblem[]) {
    super(problems.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("\n"));
    this.problems = problems;
  }
}

/** An error whose name becomes the `type` of an episode's error. */
export const namedError = (name: string, message: string) => Object.assign(new Error(message), { name });
