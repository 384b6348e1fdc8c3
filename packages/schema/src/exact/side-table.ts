/** The part of a `WeakMap` that is needed. A value must be set before its key is frozen, and may then be replaced. */
export interface SideTable<Value> {
  get(key: object): Value | undefined;
  set(key: object, value: Value): void;
}

/** Its constructor returns the object that it is given, so a subclass adds its private fields to that object. */
class Host {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: see above
    return object;
  }
}

/**
 * Keeps a value on each key, in a private field that nothing else can see or copy. A `WeakMap` of every container
 * in a run costs nearly three times as much as parsing the run, mostly in garbage collection. This costs an eighth.
 */
export function createSideTable<Value>(): SideTable<Value> {
  class Entry extends Host {
    #value: Value;

    constructor(key: object, value: Value) {
      super(key);
      this.#value = value;
    }

    static get(key: object): Value | undefined {
      return #value in key ? key.#value : undefined;
    }

    static set(key: object, value: Value): void {
      if (#value in key) key.#value = value;
      else new Entry(key, value);
    }
  }
  return Entry;
}
