/** The rest of a file cannot be read. The message names the cause. */
export class Unreadable extends Error {
  /** The data only stops early, as it does while it is still being written. */
  readonly cut: boolean;

  constructor(message: string, { cut = false } = {}) {
    super(message);
    this.cut = cut;
  }
}
