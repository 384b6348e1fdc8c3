import { filterMembers, type RawObject } from "../exact/raw.ts";
import type { Reader } from "./values.ts";

/**
 * An old object that is being taken apart. A field counts as taken only once it has been understood, so
 * `rest` is exactly what must be kept.
 */
export class Fields {
  readonly #object: RawObject;
  readonly #taken = new Set<string>();

  constructor(object: RawObject) {
    this.#object = object;
  }

  /** Whether the field is there, and has not been taken. */
  has(key: string): boolean {
    return Object.hasOwn(this.#object, key) && !this.#taken.has(key);
  }

  /** Reads a field and leaves it. A null says nothing, so asking for it takes it. */
  peek<T>(key: string, read: Reader<T>): T | undefined {
    const value = this.#object[key];
    if (value === undefined || !this.has(key)) return undefined;
    if (value !== null) return read(value);
    this.#taken.add(key);
    return undefined;
  }

  take<T>(key: string, read: Reader<T>): T | undefined {
    const value = this.peek(key, read);
    if (value !== undefined) this.#taken.add(key);
    return value;
  }

  /** Takes a field if it only repeats what is held elsewhere. */
  skip(key: string, isRepeat: (value: unknown) => boolean): void {
    this.take(key, (value) => isRepeat(value) || undefined);
  }

  rest(): RawObject | undefined {
    for (const key in this.#object) {
      if (this.#object[key] === undefined || this.#taken.has(key)) continue;
      return filterMembers(this.#object, (_, name) => !this.#taken.has(name));
    }
    return undefined;
  }
}
