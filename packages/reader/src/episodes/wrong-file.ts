import { isUtf8 } from "node:buffer";
import { asBuffer } from "../bytes/chunks.ts";
import { isOtherTool } from "../other-tools.ts";
import type { ProblemItem } from "../types.ts";

/** What a whole file may be instead of episodes. */
interface Mistake {
  readonly message: string;
  explains(problem: ProblemItem): boolean;
}

const bytesOf = ({ bytes = new Uint8Array() }: ProblemItem) => asBuffer(bytes);

const LFS_LINE = /^(version https:\/\/git-lfs\S+|oid \w+:\w+|size \d+|ext-\d\S+ \S+)$/;

const LFS_POINTER: Mistake = {
  message: "this is a Git LFS pointer, not the data: run `git lfs pull` to fetch the file",
  explains: (problem) => LFS_LINE.test(bytesOf(problem).toString("latin1", 0, 200)),
};

const BINARY: Mistake = {
  message: "this is a binary file, not JSON text",
  explains: (problem) => problem.bytes !== undefined && bytesOf(problem).toString("latin1", 0, 2) !== '{"',
};

function suspect(first: ProblemItem): Mistake | undefined {
  const line = bytesOf(first);
  if (LFS_POINTER.explains(first)) return LFS_POINTER;
  if (BINARY.explains(first) && (line.includes(0) || !isUtf8(line))) return BINARY;
  const { looksLike } = first;
  if (looksLike === undefined) return undefined;
  const what = isOtherTool(looksLike) ? looksLike : `${looksLike}. If it is part of a run, give the run's folder`;
  return {
    message: `not a file of episodes: each record looks like ${what}`,
    explains: (problem) => problem.looksLike === looksLike,
  };
}

/** So many lines are enough to say what a file is, without reading on to its end first. */
const MAX_HELD = 1000;

/**
 * Turns the problems of a file that is something else altogether into one that says what it is. It holds a file's
 * first problems back for as long as they all point the same way. Anything else shows that they were only bad lines.
 */
export class WrongFile {
  readonly #held: ProblemItem[] = [];
  #suspected: Mistake | undefined;
  #state: "deciding" | "wrong" | "right" = "deciding";
  #lastUnreported: ProblemItem | undefined;

  /** Whether the file has shown that it holds episodes. */
  get ruledOut(): boolean {
    return this.#state === "right";
  }

  /** The problems to report now that this one has come. */
  problem(problem: ProblemItem): ProblemItem[] {
    if (this.#state === "right") return [problem];
    this.#suspected ??= suspect(problem);
    if (!this.#suspected?.explains(problem)) return [...this.episode(), problem];
    if (this.#state === "wrong") {
      this.#lastUnreported = problem;
      return [];
    }
    this.#held.push(problem);
    return this.#held.length < MAX_HELD ? [] : this.end();
  }

  /** The problems to report now that the file has turned out to be of the right kind. */
  episode(): ProblemItem[] {
    const last = this.#lastUnreported;
    this.#state = "right";
    this.#lastUnreported = undefined;
    return last ? [{ ...last, message: `${last.message}, as is true of every line before it` }] : this.#held.splice(0);
  }

  /** The problem to report at the end of the file. */
  end(): ProblemItem[] {
    const [first] = this.#held;
    if (!first || !this.#suspected) return [];
    const lines = this.#held.splice(0).flatMap((problem) => [Buffer.from("\n"), bytesOf(problem)]);
    this.#state = "wrong";
    return [{ ...first, code: "wrong-file", message: this.#suspected.message, bytes: Buffer.concat(lines.slice(1)) }];
  }
}
