import { type Message, stringifyExact } from "@episodekit/schema";
import { exactMember, writtenKeys } from "@episodekit/schema/exact";
import type { Sample, SampleBranch } from "./sample.ts";

/**
 * Writes one episode's samples as `stringifyExact` would, but each part only once: a row repeats a message in
 * every branch that has it, and a training row repeats the parts that were written to measure the sample.
 */
export class SampleWriter {
  readonly #texts = new Map<object, string>();

  sample(sample: Sample): string {
    return this.#object(sample, {
      completion: this.messages(sample.completion),
      trajectory: this.trajectory(sample.trajectory),
    });
  }

  trajectory(branches: readonly SampleBranch[]): string {
    return list(branches.map((branch) => this.#object(branch, { messages: this.messages(branch.messages) })));
  }

  messages(messages: readonly Message[]): string {
    return this.#once(messages, () => list(messages.map((message) => this.value(message))));
  }

  value(value: unknown): string {
    return typeof value === "object" && value !== null ? this.#once(value, stringifyExact) : stringifyExact(value);
  }

  /** An object, some of whose members are already written. */
  #object(object: object, written: Record<string, string>): string {
    let text = "";
    for (const key of writtenKeys(object)) {
      const member = Object.hasOwn(written, key) ? written[key] : this.value(exactMember(object, key));
      text += `${text === "" ? "" : ","}${JSON.stringify(key)}:${member}`;
    }
    return `{${text}}`;
  }

  #once(value: object, write: (value: object) => string): string {
    const text = this.#texts.get(value) ?? write(value);
    this.#texts.set(value, text);
    return text;
  }
}

/** `join` would copy the text at every level of nesting, where concatenation only links it. */
function list(items: readonly string[]): string {
  return `[${items.reduce((text, item) => (text === "" ? item : `${text},${item}`), "")}]`;
}
