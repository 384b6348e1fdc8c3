import { styleText } from "node:util";
import { defineSink, type Json, type Sink } from "@episodekit/sink";
import * as z from "zod";
import { episodeLine, metricsLine, type Paint, summaryLines } from "./lines.ts";

export interface ConsoleSinkOptions {
  /** Where the lines go. `stderr` keeps standard output free for data. */
  readonly stream: "stdout" | "stderr";
}

/** Prints a line for each episode, and a summary at the end. It uses colour only at a terminal. */
export const consoleSink: Sink<ConsoleSinkOptions, Json, Partial<ConsoleSinkOptions>> = defineSink({
  name: "console",
  options: z.strictObject({ stream: z.enum(["stdout", "stderr"]).default("stdout") }),
  destination: () => ({}),
  batching: { lingerMs: 0 },
  open({ run, options }) {
    const stream = process[options.stream];
    const coloured = stream.isTTY && stream.hasColors();
    const paint: Paint = (style, text) => (coloured && text ? styleText(style, text, { validateStream: false }) : text);
    let printed: { id: string; done: Promise<boolean> } | undefined;

    return {
      async write(batch, signal) {
        // A write to a stream cannot be taken back, so a resend waits for the first.
        if (printed?.id !== batch.id) {
          const lines =
            batch.type === "metrics"
              ? [metricsLine(batch, paint)]
              : batch.episodes.map((episode) => episodeLine(episode, batch, paint));
          printed = { id: batch.id, done: print(stream, lines) };
        }
        const seen = await unlessAborted(printed.done, signal);
        return seen || batch.type === "metrics" ? {} : { skipped: batch.episodes.map(({ id }) => id) };
      },
      async finish(end, signal) {
        await unlessAborted(print(stream, summaryLines(run, end, paint)), signal);
      },
    };
  },
});

/** Resolves to false if the reader has gone, as `head` does. */
function print(stream: NodeJS.WriteStream, lines: readonly string[]): Promise<boolean> {
  // A progress bar may occupy the terminal's last line.
  const eraseLine = stream.isTTY && process.env.TERM !== "dumb" ? "\r\x1b[K" : "";
  return new Promise((resolve) => {
    stream.write(`${eraseLine}${lines.join("\n")}\n`, (error) => {
      // The stream is about to emit this error, which ends a process that is not listening.
      if (error && !stream.listeners("error").includes(ignore)) stream.once("error", ignore);
      resolve(!error);
    });
  });
}

function ignore(): void {}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    work.finally(() => signal.removeEventListener("abort", abort)).then(resolve, reject);
  });
}
