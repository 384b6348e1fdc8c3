import { isUtf8 } from "node:buffer";
import type { ProblemItem } from "../types.ts";
import { isObject, member, tryParse } from "../values.ts";

interface Mistake {
  readonly message: string;
  matches(line: Buffer): boolean;
}

const isScalar = (value: unknown) => typeof value !== "object" || value === null;

const MISTAKES: readonly Mistake[] = [
  {
    message: "this is a Git LFS pointer, not the data: run `git lfs pull` to fetch the file",
    matches: (line) =>
      /^(version https:\/\/git-lfs\S+|oid \w+:\w+|size \d+|ext-\d\S+ \S+)$/.test(line.toString("latin1", 0, 200)),
  },
  {
    message: "this is the index or the annotations of a trace stream, not its episodes: give the run's folder",
    matches(line) {
      const row = tryParse(line);
      return member(row, "trace_id") !== undefined || (member(row, "chunk") ?? member(row, "offset")) !== undefined;
    },
  },
  {
    message: "this file holds metrics, not episodes: give the run's folder",
    matches(line) {
      const row = tryParse(line);
      return isObject(row) && ("step" in row || "_step" in row || "time" in row) && Object.values(row).every(isScalar);
    },
  },
  {
    message: "this is a run's config or summary, not its episodes: give the run's folder",
    matches(line) {
      const row = tryParse(line);
      return isObject(row) && "model" in row && ["env", "env_id", "avg_reward"].some((key) => key in row);
    },
  },
];

const BINARY = "this is a binary file, not JSON text";
const MAX_HELD = 200;

/**
 * Turns the problems of a file that is something else altogether into one that says what it is. It holds a file's
 * first problems back for as long as they all point the same way. An episode shows that they were only bad lines.
 */
export class WrongFile {
  #held: ProblemItem[] = [];
  #suspected: Mistake | undefined;
  #state: "deciding" | "wrong" | "right" = "deciding";

  /** The problems to report now that this one has come. */
  problem(problem: ProblemItem): ProblemItem[] {
    if (this.#state === "right") return [problem];
    const line = problem.path === "" && problem.bytes ? Buffer.from(problem.bytes) : undefined;
    if (line) this.#suspected ??= MISTAKES.find((mistake) => mistake.matches(line)) ?? binaryFrom(line);
    if (!line || !this.#suspected?.matches(line)) return [...this.episode(), problem];
    if (this.#state === "wrong") return [];
    this.#held.push(problem);
    return this.#held.length < MAX_HELD ? [] : this.end();
  }

  /** The problems to report now that the file has turned out to be of the right kind. */
  episode(): ProblemItem[] {
    this.#state = "right";
    return this.#held.splice(0);
  }

  /** The problem to report at the end of the file. */
  end(): ProblemItem[] {
    const [first] = this.#held;
    if (!first || !this.#suspected) return [];
    const lines = this.#held.splice(0).flatMap(({ bytes = Buffer.alloc(0) }) => [Buffer.from("\n"), bytes]);
    this.#state = "wrong";
    return [{ ...first, message: this.#suspected.message, bytes: Buffer.concat(lines.slice(1)) }];
  }
}

/** After a first line like this, no line of the file is expected to be text. */
function binaryFrom(line: Buffer): Mistake | undefined {
  const notRecord = (bytes: Buffer) => !bytes.toString("latin1", 0, 2).startsWith('{"');
  return notRecord(line) && (line.includes(0) || !isUtf8(line)) ? { message: BINARY, matches: notRecord } : undefined;
}
