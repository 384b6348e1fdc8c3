import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadSinks } from "@episodekit/monitor";
import { printable, type Run } from "@episodekit/sink";
import { contractTests } from "@episodekit/sink/testing";
import type { ProcessSink } from "@episodekit/sink-process";
import { errorMessage } from "@episodekit/utils";
import { EXIT, starting } from "../../exit.ts";
import { print } from "../../output.ts";
import { builtinSinks } from "../../sinks.ts";

interface Flags {
  readonly kind: Run["kind"];
  readonly atLeastOnce?: boolean;
}

export async function run(spec: string, { kind, atLeastOnce }: Flags): Promise<void> {
  const cwd = process.cwd();
  const scratch = mkdtempSync(join(tmpdir(), "episodekit-test-sink-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  process.on("SIGINT", () => process.exit(EXIT.interrupted));
  process.chdir(scratch);

  const contract = await starting(async () => {
    const [loaded] = await loadSinks([spec], { cwd, builtins: builtinSinks() });
    if (loaded && "contractOptions" in loaded.sink) {
      return (loaded.sink as ProcessSink).contractOptions(loaded.options as Record<string, unknown>);
    }
    throw new Error("test-sink is for Python files and programs. A JavaScript sink uses @episodekit/sink/testing.");
  });
  const tests = contractTests({
    ...contract,
    kind,
    delivery: atLeastOnce ? "at-least-once" : "exactly-once",
    destination() {
      process.chdir(mkdtempSync(join(scratch, "test-")));
      return contract.destination();
    },
  });

  let passed = 0;
  for (const { name, run } of tests) {
    try {
      await run();
      passed++;
      await print(`ok      ${name}`);
    } catch (error) {
      process.exitCode = EXIT.incomplete;
      await print(`FAILED  ${name}: ${printable(errorMessage(error))}`);
    }
  }
  await print(`${passed} of ${tests.length} passed.`);
}
