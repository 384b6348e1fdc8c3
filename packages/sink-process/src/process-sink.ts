import { defineSink, type Run, type Sink } from "@episodekit/sink";
import type { ContractOptions } from "@episodekit/sink/testing";
import type * as z from "zod";
import { Checker, START_MS } from "./checker.ts";
import { ProcessWriter } from "./process-writer.ts";
import type { checkReply } from "./protocol.ts";
import type { Program } from "./subprocess.ts";

type Options = Readonly<Record<string, unknown>>;

export interface ProcessSink extends Sink<Options, string, Options> {
  /** What `contractTests` needs to test the program with these options. Throws if it does not support `read`. */
  contractOptions(options: Options): ContractOptions;
}

/**
 * A sink that is another program. This starts it once, to learn its name and limits, and rejects if it does not answer.
 *
 * @example
 * ```ts
 * const sink = await processSink({ command: "./my-sink" });
 * createMonitor({ dir: "spool", sinks: [{ sink, options: { table: "episodes" } }] });
 * ```
 */
export async function processSink(program: Program): Promise<ProcessSink> {
  const checker = new Checker(program);
  const { name, supports = [], max_bytes, max_episodes, linger_ms } = await checker.start();
  const takesMetrics = supports.includes("metrics");
  const checked = new WeakMap<Options, z.infer<typeof checkReply>>();

  async function validate(given: unknown) {
    const value = { ...(given as Options) };
    const reply = await checker.check(value);
    checked.set(value, reply);
    const issues = reply.problems?.map(({ option, message }) => ({ message, path: option?.split(".") }));
    return issues?.length ? { issues } : { value };
  }

  const open = async (context: Parameters<ProcessSink["open"]>[0]) => {
    await checker.stop();
    const writer = new ProcessWriter(program, context, takesMetrics);
    await writer.connect(context.signal);
    return writer;
  };

  const sink = defineSink<Options, string, Options>({
    name,
    options: { "~standard": { version: 1, vendor: "episodekit", validate } },
    batching: {
      ...(max_bytes !== undefined && { maxBytes: max_bytes }),
      ...(max_episodes !== undefined && { maxEpisodes: max_episodes }),
      ...(linger_ms !== undefined && { lingerMs: linger_ms }),
    },
    secrets: (options) => checked.get(options)?.secrets ?? [],
    ignoresRepeats: (options) => checked.get(options)?.ignores_repeats ?? false,
    ...(supports.includes("destination") && { destination: (options) => checked.get(options)?.destination ?? {} }),
    open,
  });

  function contractOptions(options: Options): ContractOptions {
    if (!supports.includes("read")) throw new Error(`${name} has no read method, so what it stores cannot be checked.`);
    const writers = new Map<string, ProcessWriter>();
    async function read({ id }: Run) {
      // Killing the program first shows whether what it has acknowledged was still in its memory.
      for (const writer of writers.values()) await writer.kill();
      return (await writers.get(id)?.read(AbortSignal.timeout(START_MS))) ?? { episodes: [], metrics: [] };
    }
    const remembering = defineSink<unknown, string>({
      name,
      async open(context) {
        const writer = await open({ ...context, options });
        writers.set(context.run.id, writer);
        return writer;
      },
    });
    const destination = () => ({
      read: async (run: Run) => (await read(run)).episodes,
      readMetrics: takesMetrics ? async (run: Run) => (await read(run)).metrics ?? [] : null,
      close: () => writers.clear(),
    });
    return { sink: remembering, destination };
  }

  return { ...sink, contractOptions };
}
