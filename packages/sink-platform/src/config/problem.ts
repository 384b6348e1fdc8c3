/** Configuration that cannot work. The message says what to do, and never quotes a secret. */
export class ConfigProblem extends Error {
  readonly option: string | undefined;

  constructor(message: string, option?: string) {
    super(message);
    this.option = option;
  }
}
