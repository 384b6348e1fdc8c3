const RANDOM_KINDS = ["429", "503", "reset-before-commit", "reset-after-commit", "504-after-commit"] as const;

/** A way for a request to fail. Only the two `after-commit` kinds let it take effect. */
export type FaultKind = (typeof RANDOM_KINDS)[number] | "outage";

export interface FaultOptions {
  /** The share of requests that fail, from 0 to 1, on all three hosts. */
  readonly rate?: number;
  /** The same seed fails the same places in the sequence of requests. */
  readonly seed?: number;
  /** What to draw from. By default, every kind but `outage`. */
  readonly kinds?: readonly FaultKind[];
  /** The `Retry-After` of an injected 429. There is none by default. */
  readonly retryAfterSeconds?: number;
}

/** An answer given in place of the real one. The request has no effect. */
export interface CannedReply {
  readonly status: number;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface Faults {
  /** How often each kind has fired. */
  readonly counts: Readonly<Record<FaultKind, number>>;
  /** While this is true, every connection is reset. */
  outage: boolean;
  /** Replaces the random faults. `set({})` turns them off. */
  set(options: FaultOptions): void;
  /** Fails the next request on a route, such as `POST /evaluations/:id/samples`. Calls queue up. */
  next(route: string, fault: FaultKind | CannedReply): void;
}

export class FaultInjector implements Faults {
  readonly counts = Object.fromEntries([...RANDOM_KINDS, "outage"].map((kind) => [kind, 0])) as Record<
    FaultKind,
    number
  >;
  outage = false;
  options: FaultOptions = {};
  #seed = 0;
  #deck: FaultKind[] = [];
  readonly #scripted: { route: string; fault: FaultKind | CannedReply }[] = [];

  constructor(options: FaultOptions = {}) {
    this.set(options);
  }

  set(options: FaultOptions): void {
    this.options = options;
    this.#seed = options.seed ?? 1;
    this.#deck = [];
  }

  next(route: string, fault: FaultKind | CannedReply): void {
    this.#scripted.push({ route, fault });
  }

  /** What is to happen to a request that has just arrived. */
  draw(route: string): FaultKind | CannedReply | undefined {
    const fault = this.outage ? "outage" : (this.#takeScripted(route) ?? this.#drawRandom());
    if (typeof fault === "string") this.counts[fault]++;
    return fault;
  }

  #takeScripted(route: string) {
    const index = this.#scripted.findIndex((entry) => entry.route === route);
    return index < 0 ? undefined : this.#scripted.splice(index, 1)[0]?.fault;
  }

  #drawRandom() {
    const { rate = 0, kinds = RANDOM_KINDS } = this.options;
    if (this.#random() >= rate) return undefined;
    // Dealt like cards, so that even a short run meets every kind.
    if (this.#deck.length === 0) this.#deck = [...kinds];
    return this.#deck.splice(Math.floor(this.#random() * this.#deck.length), 1)[0];
  }

  /** SplitMix32. */
  #random() {
    this.#seed = (this.#seed + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#seed ^ (this.#seed >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }
}
