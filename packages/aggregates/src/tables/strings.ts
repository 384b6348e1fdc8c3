import { lastAtMost } from "@episodekit/utils";

/** A column of strings that seldom repeat, such as ids. Those of a batch stay one JSON text until one of them is used. */
export class Strings {
  /** The row at which each part starts. */
  readonly #starts = [0];
  readonly #parts: (string[] | string)[] = [[]];

  at(row: number): string {
    const part = lastAtMost(this.#starts, row);
    return this.#unpacked(part)[row - (this.#starts[part] as number)] as string;
  }

  set(row: number, value: string): void {
    const part = lastAtMost(this.#starts, row);
    this.#unpacked(part)[row - (this.#starts[part] as number)] = value;
  }

  /** The first rows, for `append`. */
  pack(rows: number): string {
    return JSON.stringify(Array.from({ length: rows }, (_, row) => this.at(row)));
  }

  /** Adds what `pack` made, as the rows from `start` on. */
  append(packed: string, start: number): void {
    const part = lastAtMost(this.#starts, start - 1) + 1;
    this.#starts.splice(part, this.#starts.length, start);
    this.#parts.splice(part, this.#parts.length, packed);
  }

  #unpacked(part: number): string[] {
    if (typeof this.#parts[part] === "string") this.#parts[part] = JSON.parse(this.#parts[part]);
    return this.#parts[part] as string[];
  }
}
