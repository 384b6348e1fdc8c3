/** A cache that forgets the value that has gone unused the longest. */
export class Recent<Value> {
  readonly #values = new Map<string, Value>();
  readonly #capacity: number;
  readonly #onForget: ((value: Value) => unknown) | undefined;

  constructor(capacity: number, onForget?: (value: Value) => unknown) {
    this.#capacity = capacity;
    this.#onForget = onForget;
  }

  get(key: string, make: () => Value): Value {
    const value = this.#values.get(key) ?? make();
    this.#values.delete(key);
    this.#values.set(key, value);
    for (const [oldest, forgotten] of this.#values) {
      if (this.#values.size <= this.#capacity) break;
      this.#values.delete(oldest);
      this.#onForget?.(forgotten);
    }
    return value;
  }

  get values(): Value[] {
    return [...this.#values.values()];
  }
}
