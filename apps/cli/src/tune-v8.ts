import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";

/**
 * Node 20's optimising compiler takes half the CPU of a command that runs for a few seconds, since it compiles the same
 * code for each thread. Once workers leave it no core of its own, this makes it start later and inline less. Later
 * versions of V8 have other flags, and would print an error for these.
 */
export function tuneCompiler(): void {
  if (!process.versions.node.startsWith("20.")) return;
  let threads = 1;
  // A worker that starts after a change of flags cannot use Node's precompiled modules.
  process.on("worker", (worker) =>
    worker.once("online", () => {
      if (++threads !== availableParallelism()) return;
      setFlagsFromString("--interrupt-budget=130000");
      setFlagsFromString("--max-inlined-bytecode-size=100");
      setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
      // An inlined `map` makes another kind of array than the built-in one, and all code that meets it is compiled again.
      setFlagsFromString("--no-turbo-inline-array-builtins");
    }),
  );
}

/** By default V8 lets garbage grow to several times what is alive. Collecting it sooner costs a little time. */
export function keepHeapSmall(garbagePercent = 25): void {
  setFlagsFromString(`--heap-growing-percent=${garbagePercent}`);
}
