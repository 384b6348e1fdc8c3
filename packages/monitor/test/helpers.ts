import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { toEpisode } from "@episodekit/schema";
import { SinkError } from "@episodekit/sink";
import { scratch } from "@episodekit/testkit";
import { onTestFinished, vi } from "vitest";
import { createMonitor } from "../src/index.ts";

export const episode = (n, { reward = n % 2, padding = 0 } = {}) =>
  toEpisode({
    id: `e${n}`,
    ok: true,
    task: { type: "Task", data: { idx: n % 5, prompt: "x".repeat(padding) } },
    traces: [
      {
        id: `t${n}`,
        task: { type: "Task", data: { idx: n % 5 } },
        agent: { config: {} },
        rewards: { score: { score: reward, weight: 1 } },
      },
    ],
  });

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
export const episodes = (from, to, options) => range(from, to).map((n) => episode(n, options));
export const ids = (from, to) => range(from, to).map((n) => `e${n}`);

export const idsOf = (batch) =>
  Buffer.from(batch.jsonl())
    .toString()
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line).id);

export const account = (counts) => ({ delivered: 0, pending: 0, set_aside: 0, skipped: 0, dropped: 0, ...counts });

export const never = () => new Promise(() => {});
export const fail = (kind, options) => {
  throw new SinkError(kind, `a ${kind} failure`, options);
};

/** A sink that appends whatever it is sent, once the test's hook of the same name has let the call through. */
export function recorder(name = "recorder", { batching, ...hooks } = {}) {
  const sink = {
    apiVersion: 1,
    name,
    batching,
    hooks,
    opens: [],
    attempts: [],
    stored: [],
    ends: [],
    async open(context) {
      sink.opens.push(context);
      await sink.hooks.open?.(context);
      return {
        async write(batch, signal) {
          const members = batch.type === "episodes" ? idsOf(batch) : [];
          sink.attempts.push({ id: batch.id, maybeDelivered: batch.maybeDelivered, members, batch });
          const receipt = await sink.hooks.write?.(members, batch, signal, context);
          sink.stored.push(...members);
          return receipt;
        },
        async finish(end, signal) {
          await sink.hooks.finish?.(end, signal);
          sink.ends.push(end);
          return { url: `memory:${name}` };
        },
        close: async () => sink.hooks.close?.(context),
      };
    },
  };
  return sink;
}

/** A monitor that retries at once and collects its warnings. It is closed when the test ends. */
export async function start(sinks, { dir = scratch(), ...options } = {}) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const monitor = await createMonitor({ sinks, dir, backoff: { initialMs: 1, maxMs: 5 }, onWarning, ...options });
  onTestFinished(() => monitor.close({ deadlineMs: 0 }));
  const said = (code) => warnings.filter((warning) => warning.code === code).map(({ message }) => message);
  return { monitor, dir, warnings, said };
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });

export const inSpool = (dir, ...path) => join(dir, "episodekit-spool", ...path);

export const segmentFiles = (dir) =>
  readdirSync(inSpool(dir, "segments")).map((name) => inSpool(dir, "segments", name));

export const segmentBytes = (dir) =>
  segmentFiles(dir).reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
