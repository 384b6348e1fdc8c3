// Producers and relays, as processes of the built command.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { episodekit, quizRecord, scratch } from "@episodekit/testkit";
import { expect, onTestFinished } from "vitest";

type Options = Parameters<typeof episodekit>[1];

/** A command that is killed when the test ends, if it still runs. */
export function start(args: string[], options?: Options) {
  const command = episodekit(args, options);
  onTestFinished(async () => {
    command.child.kill("SIGKILL");
    await command;
  });
  return command;
}

export const startRelay = (url: string, flags: string[], options?: Options) =>
  start(["relay", "--spool", url, ...flags], options);

/** A producer with a disk of its own, which reads standard input. */
export const push = (url: string, options: Options, flags: string[] = []) =>
  start(["push", "-", "--spool", url, "--state", scratch(), "--json", ...flags], options);

/** The one object that a command prints, which must succeed. */
export async function json(command: ReturnType<typeof episodekit>) {
  const { status, stdout, stderr } = await command;
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

export const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);

export const jsonl = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export function record(n: number, reply = `The answer is ${n}.`) {
  const messages = [
    { role: "user", content: `Question ${n % 97}` },
    { role: "assistant", content: reply },
  ];
  const trace = { timing: { start: 1_790_000_000 } };
  return quizRecord(`e${n}`, { idx: n % 97, reward: ((n * 7919) % 1000) / 1000, messages, trace } as object);
}

/** A sink that is not one of ours, and what it has stored. */
export function listSink(options = "") {
  const dir = scratch();
  const files = () => readdirSync(dir).map((name) => JSON.parse(readFileSync(join(dir, name), "utf8")));
  return {
    spec: `${join(import.meta.dirname, "list-sink.mjs")},dir=${dir}${options}`,
    files,
    ids: () =>
      files()
        .flatMap(({ episodes = [] }) => episodes.map(({ id }: { id: string }) => id))
        .sort(),
    ends: () => files().filter(({ end }) => end),
  };
}

export const ids = (from: number, to: number) =>
  range(from, to)
    .map((n) => `e${n}`)
    .sort();

export const lines = (from: number, to: number) => jsonl(range(from, to).map((n) => record(n)));

export function closedAtEnd<Server extends { close(): Promise<void> }>(server: Server) {
  onTestFinished(() => server.close());
  return server;
}
