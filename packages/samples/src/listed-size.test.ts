import { toEpisode } from "@episodekit/schema";
import { episodeRecord, nodeRecord, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { MAX_REQUEST_BYTES, SampleBuilder, sftRows, TrainingRowBuilder, traceToSample } from "./index.ts";

/** A trace of `leaves` branches over `shared` messages. Its leaves come first, before their parent. */
function fan(shared, leaves, text = "x") {
  const replies = Array.from({ length: leaves }, () => nodeRecord(leaves + shared - 1, "assistant", "y"));
  const chain = Array.from({ length: shared }, (_, index) =>
    nodeRecord(index ? leaves + index - 1 : null, "user", text),
  );
  return traceRecord({ nodes: [...replies, ...chain] });
}

const projections = [
  (episode) => new SampleBuilder().add(episode),
  (episode) => new TrainingRowBuilder().add(episode, { runId: "r", step: 1 }),
  (episode) => traceToSample(episode.traces[0]),
  (episode) => sftRows(episode),
];

test.each([
  ["3,000 branches would repeat 8,997,000 messages (2", fan(3000, 3000)],
  ["1,001 branches would repeat 1,000 messages (250 MiB)", fan(1, 1001, "x".repeat(2 ** 18))],
])("every projection refuses a trace whose %s", (message, trace) => {
  const episode = toEpisode(episodeRecord([trace]));
  for (const project of projections) expect(() => project(episode)).toThrow(message);
});

test("the traces of an episode share the limit", () => {
  const episode = toEpisode(episodeRecord([fan(800, 800), fan(800, 800)]));
  expect(() => sftRows(episode)).toThrow("1,600 branches");
});

test("a sink can set the limit to what it could send", () => {
  const episode = toEpisode(episodeRecord([fan(1, 101, "x".repeat(2 ** 18))]));
  expect(() => new SampleBuilder({ maxRepeatedBytes: MAX_REQUEST_BYTES }).add(episode)).toThrow("(25 MiB)");
});
