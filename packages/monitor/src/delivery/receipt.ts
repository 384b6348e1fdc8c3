import type { Json } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";

/** What a `write` resolved to, as far as it can be trusted. */
export interface CheckedReceipt {
  readonly state?: Json;
  readonly rejected: ReadonlyMap<string, string>;
  readonly skipped: ReadonlySet<string>;
}

/** A resolved `write` is an acknowledgement, whatever it resolved to. A part that makes no sense is left out. */
export function checkReceipt(value: unknown, onProblem: (problem: string) => void): CheckedReceipt {
  function part<T>(name: string, check: (member: unknown) => T): T | undefined {
    try {
      const member: unknown = Object(value)[name];
      return member === undefined ? undefined : check(member);
    } catch (error) {
      onProblem(`the \`${name}\` that write returned is ignored: ${errorMessage(error)}`);
      return undefined;
    }
  }
  const refusal = (item: unknown) => {
    const { episodeId, reason = "no reason given" } = Object(item);
    return [checkId(episodeId), errorMessage(reason)] as const;
  };
  return {
    state: part("state", copyState),
    rejected: new Map(part("rejected", (list) => checkList(list).map(refusal))),
    skipped: new Set(part("skipped", (list) => checkList(list).map(checkId))),
  };
}

/** A copy that is the same before and after a restart, and that the sink cannot change. Throws if it is not JSON. */
export function copyState(state: unknown): Json {
  const json = JSON.stringify(state);
  if (json === undefined) throw new TypeError("a sink's state must be JSON");
  return JSON.parse(json);
}

function checkList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new TypeError("expected an array");
}

function checkId(value: unknown): string {
  if (typeof value === "string") return value;
  throw new TypeError("expected an episode's id");
}
