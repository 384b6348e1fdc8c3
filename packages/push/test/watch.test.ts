import { join } from "node:path";
import { episodeRecord, jobCommand, scratch } from "@episodekit/testkit";
import { expect, test, vi } from "vitest";
import { push, watch } from "../src/index.ts";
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

test("a sink that refuses a training run is named, and the others get the run", async () => {
  const [dir, store, picky, warnings] = [join(scratch(), "run"), memorySink(), memorySink(), []];
  const checkKind = vi.fn(() => expect.fail("it needs a team"));
  const sinks = [{ ...picky.sink, name: "picky", checkKind }, store.sink];
  const options = { sinks, state: scratch(), onWarning: ({ message }) => warnings.push(message) };
  const { runs } = await watch(dir, jobCommand(dir, { steps: 2 }), options);
  const { size } = store.episodes;
  expect([store.ends, warnings]).toEqual([["completed"], [expect.stringMatching(/^picky .*needs a team/)]]);
  const refused = { name: "picky", state: "stopped", left_behind: size };
  expect(runs).toMatchObject([{ complete: false, unsent: true, sinks: [{ delivered: size }, refused] }]);

  checkKind.mockImplementation(() => {});
  expect(await push(dir, options)).toMatchObject([{ complete: true }]);
  expect([picky.episodes, picky.ends, store.twice]).toEqual([store.episodes, ["completed"], []]);
});
