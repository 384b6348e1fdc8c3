/** A setting that cannot work. The message says what to do, and never quotes a secret. */
export class SettingProblem extends Error {
  /** The option at fault, if it is one. */
  readonly option: string | undefined;

  constructor(message: string, option?: string) {
    super(message);
    this.option = option;
  }
}
