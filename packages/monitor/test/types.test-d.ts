// The compiler runs this file's checks.
import {
  type Episode,
  type EpisodeInput,
  hasText,
  hasToolCalls,
  isToolMessage,
  type Message,
} from "@episodekit/schema";
import { defineSink, type Sink } from "@episodekit/sink";
import * as z from "zod";
import { createMonitor, type Monitor, type MonitorOptions, type SinkEntry } from "../src/index.ts";

const open = () => ({ write: async () => {} });
const options = z.strictObject({
  url: z.string(),
  mode: z.enum(["a", "b"]).default("a"),
  tags: z.array(z.string()).optional(),
});
const sink = defineSink({ name: "typed", options, open });
const dir = "spool";
declare const untyped: Sink;
declare const entries: SinkEntry[];
declare const fromFile: Record<string, unknown>;
declare const whole: MonitorOptions;

await createMonitor({
  dir,
  sinks: ["console", sink, { sink, options: { url: "u", mode: "b", tags: ["t"], batch: 5 }, id: "x" }],
});
await createMonitor({
  dir,
  sinks: [
    { sink: untyped, options: { any: 1 } },
    { sink: "file", options: { any: 1 } },
  ],
});
await createMonitor({ dir, sinks: [...entries, { sink, options: fromFile }] });
await createMonitor({ dir, sinks: ["u"].map((url) => ({ sink, options: { url } })) });
await createMonitor({ dir, sinks: entries, onWarning: ({ cause }) => cause?.message });
await createMonitor(whole);
// @ts-expect-error: a misspelled option
await createMonitor({ dir, sinks: [{ sink, options: { url: "u", mod: "a" } }] });
// @ts-expect-error: a wrong value
await createMonitor({ dir, sinks: ["console", { sink, options: { url: "u", mode: "c" } }] });
// @ts-expect-error: a missing option
await createMonitor({ dir, sinks: [{ sink, options: { mode: "a" } }] });
// @ts-expect-error: the same for a plain object
await createMonitor({ dir, sinks: [{ sink: { apiVersion: 1, name: "plain", options, open }, options: { url: 1 } }] });
// @ts-expect-error: a misspelled option of the monitor's own
await createMonitor({ dir, sinks: [], redaction: false });

declare const monitor: Monitor;
declare const parsed: AsyncIterable<Episode>;
const task = { type: "Sum", data: { prompt: "2 + 2", answer: 4 } };
const nodes = [{ message: { role: "user", content: "2 + 2" } }];
const input: EpisodeInput = {
  id: "e",
  task,
  traces: [{ id: "t", task, agent: { config: {} }, nodes, rewards: { r: { score: 1 } } }],
};
await monitor.log(input);
await monitor.log(parsed);
// @ts-expect-error: a reward is an object
await monitor.log({ id: "e", task, traces: [{ id: "t", task, agent: { config: {} }, rewards: { r: 1 } }] });

declare const message: Message;
if (hasText(message)) message.content satisfies string;
if (hasToolCalls(message)) message.tool_calls[0].name satisfies string;
if (isToolMessage(message)) message.tool_call_id satisfies string;
