import { starting } from "../../exit.ts";
import { catchInterrupt } from "../../interrupt.ts";
import { loadJetStream } from "../../jetstream.ts";
import { fit } from "../../layout.ts";
import { warn } from "../../output.ts";
import { builtinSinks } from "../../sinks.ts";
import type { RelayFlags } from "./command.ts";

const EXIT_GRACE_MS = 500;

export async function run({ spool, sink, acceptDuplicates, lease, maxRuns }: RelayFlags): Promise<void> {
  const { runRelay } = await loadJetStream();
  const { signal } = catchInterrupt();
  await starting(() =>
    runRelay({
      url: spool,
      sinks: sink,
      builtins: builtinSinks({ severalRuns: true }),
      acceptDuplicates,
      leaseMs: lease && lease * 1000,
      maxRuns,
      signal,
      onTurn: ({ run, sink }) => warn(`Delivering ${fit(run.name, 60)} to ${sink}`),
      onWarning: ({ message }) => warn(message),
    }),
  );
  // A sink that hangs may hold a socket or a timer.
  setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
}
