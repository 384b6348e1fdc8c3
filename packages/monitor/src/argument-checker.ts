import type { Run } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import { unknownOptions } from "./options.ts";
import type { DrainOptions } from "./session.ts";
import { copyError, type Warn } from "./warning.ts";

/** Checks the options of the monitor's methods. A bad one gets a warning and is left out, so that the call goes on. */
export class ArgumentChecker {
  readonly #warn: Warn;
  readonly #warned = new Set<string>();

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  /** A copy of a method's options. Each unknown one gets a warning, once. */
  options<Options extends object>(
    method: string,
    options: Options | undefined,
    known: readonly (keyof Options & string)[],
  ): Partial<Options> {
    try {
      for (const message of unknownOptions(method, options, known)) {
        if (!this.#warned.has(message)) this.#warn({ code: "unknown_option", message });
        this.#warned.add(message);
      }
      return Object.fromEntries(known.map((name) => [name, options?.[name]])) as Partial<Options>;
    } catch (error) {
      const message = `The options of ${method} cannot be read, and are ignored: ${errorMessage(error)}`;
      this.#warn({ code: "invalid", message, cause: copyError(error) });
      return {};
    }
  }

  limits({ deadlineMs, signal }: DrainOptions): DrainOptions {
    const isNumber = () => !Number.isNaN(Number(deadlineMs));
    const isSignal = () => typeof signal?.aborted === "boolean";
    return {
      deadlineMs: this.#valid("deadlineMs", deadlineMs ?? undefined, isNumber, "not a number"),
      signal: this.#valid("signal", signal ?? undefined, isSignal, "not an AbortSignal"),
    };
  }

  kind(kind: Run["kind"] | undefined): Run["kind"] | undefined {
    return this.#valid("kind", kind, () => kind === "train" || kind === "eval", "neither train nor eval");
  }

  step(step: number | undefined): number | undefined {
    return this.#valid("step", step, () => Number.isSafeInteger(step) && Number(step) >= 0, "not a whole number");
  }

  #valid<T>(name: string, value: T | undefined, isValid: () => boolean, complaint: string): T | undefined {
    try {
      if (value === undefined || isValid()) return value;
    } catch {
      // A value that cannot even be looked at is not valid.
    }
    this.#warn({ code: "invalid", message: `The ${name} ${errorMessage(value)} is ${complaint}, and is ignored.` });
    return undefined;
  }
}
