import { filterMembers, type RawObject } from "../exact/raw.ts";
import { writtenKeys } from "../exact/spelling.ts";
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

  /** The fields not yet taken, in their written order. */
  get keys(): string[] {
    return writtenKeys(this.#object).filter((key) => !this.#taken.has(key));
  }

  /** Reads a field and leaves it. A null says nothing, so asking for it takes it. */
  peek<T>(key: string, read: Reader<T>): T | undefined {
    const value = this.#taken.has(key) || !Object.hasOwn(this.#object, key) ? undefined : this.#object[key];
    if (value != null) return read(value);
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
    const rest = filterMembers(this.#object, (value, key) => value !== undefined && !this.#taken.has(key));
    return Object.keys(rest).length > 0 ? rest : undefined;
  }
}
