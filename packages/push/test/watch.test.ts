import { join } from "node:path";
import { episodeRecord, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { watch } from "../src/index.ts";
import { memorySink } from "./helpers.ts";

test("a run whose reading the deadline cuts short is reported as unsent, though nothing is pending", async () => {
  const [dir, store, interrupt] = [join(scratch(), "run"), memorySink(), new AbortController()];
  const lines = `${JSON.stringify(episodeRecord())}\nbroken\n`;
  const job = ["sh", "-c", 'mkdir "$0"; printf "%s%s" "$1" "$1" > "$0/traces.jsonl"; exec sleep 60', dir, lines];
  // The bad line interrupts the job, and holds up the reading for good.
  const onProblem = () => new Promise(() => interrupt.abort());
  const options = { sinks: [store.sink], state: scratch(), signal: interrupt.signal, deadlineMs: 100, onProblem };
  const { exitCode, runs } = await watch(dir, job, options);
  expect([exitCode, store.ends]).toEqual([130, []]);
  expect(runs).toMatchObject([{ status: "cancelled", unsent: true, complete: false }]);
});
