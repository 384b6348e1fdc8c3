import type { Episode } from "@episodekit/schema";
import type { Run, Sink } from "../contract.ts";
import { Host } from "./host.ts";
import { RULES, type Trial } from "./rules.ts";
import { sameJson } from "./same-json.ts";

/** A place for the sink to write to, new and empty for each test. */
export interface TestDestination {
  /** The sink's options, as a user would give them. */
  readonly options?: unknown;
  /** Every stored episode, with any repeats, in any order. Give ids alone if the sink stores less than all of one. */
  read(run: Run): readonly (Episode | string)[] | Promise<readonly (Episode | string)[]>;
  /** Makes the destination stop answering, and returns what ends that. It shows whether the sink obeys its signal. */
  stall?(): () => void;
  close?(): unknown;
}

export interface ContractOptions {
  readonly sink: Sink;
  destination(): TestDestination | Promise<TestDestination>;
  /** The kind of run to play. The default is `eval`. */
  readonly kind?: Run["kind"];
  /** `at-least-once` allows a repeat after a resend, for a destination that cannot tell. The default is `exactly-once`. */
  readonly delivery?: "exactly-once" | "at-least-once";
  /** How long one scenario may take before the sink counts as hung. The default is 30 s. */
  readonly timeoutMs?: number;
}

export interface ContractTest {
  readonly name: string;
  /** Rejects, saying what went wrong, if the sink breaks the rule. */
  run(): Promise<void>;
}

/** The rules of the contract as tests, for any runner: `for (const { name, run } of tests) test(name, run)`. */
export function contractTests(options: ContractOptions): ContractTest[] {
  return Object.entries(RULES).map(([name, rule]) => ({
    name,
    run: () => rule((scenario) => attempt(options, scenario)),
  }));
}

async function attempt(options: ContractOptions, scenario: (trial: Trial) => Promise<void>): Promise<void> {
  const { sink, kind = "eval", delivery = "exactly-once", timeoutMs = 30_000 } = options;
  const destination = await options.destination();
  try {
    const host = new Host(sink, await validated(sink, destination.options ?? {}), kind);
    const verify: Trial["verify"] = async ({ resent = false } = {}) =>
      compare(host.acknowledged, await destination.read(host.run), resent && delivery === "at-least-once");
    const done = scenario({ host, verify, stall: destination.stall?.bind(destination) }).finally(() => host.close());
    await within(timeoutMs, done);
  } finally {
    await destination.close?.();
  }
}

async function validated(sink: Sink, options: unknown): Promise<unknown> {
  const result = (await sink.options?.["~standard"].validate(options)) ?? { value: options };
  if (!result.issues) return result.value;
  throw new Error(`the destination's options are invalid: ${result.issues.map(({ message }) => message).join("; ")}`);
}

function within(timeoutMs: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const message = `the sink did not settle within ${timeoutMs} ms. Pass the signal on to whatever it waits for`;
    const timer = setTimeout(() => reject(new Error(message)), timeoutMs);
    work.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

function compare(expected: ReadonlyMap<string, Episode>, stored: readonly (Episode | string)[], mayRepeat: boolean) {
  const missing = new Set(expected.keys());
  for (const item of stored) {
    const id = typeof item === "string" ? item : item.id;
    const label = `episode ${JSON.stringify(id)}`;
    if (!expected.has(id)) throw new Error(`the destination holds ${label}, which was not sent or was called skipped`);
    if (!missing.delete(id) && !mayRepeat) throw new Error(`the destination holds ${label} twice`);
    if (item !== id && !sameJson(item, expected.get(id))) throw new Error(`${label} was changed on its way`);
  }
  if (missing.size > 0) {
    throw new Error(`${missing.size} of ${expected.size} acknowledged episodes are missing from the destination`);
  }
}
