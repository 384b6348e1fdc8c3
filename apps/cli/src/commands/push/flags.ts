import type { End } from "@episodekit/sink";
import { type Command, Option } from "commander";
import { addDeliveryFilterFlags } from "../../filters.ts";
import { addRejectsFlag, type InputFlags } from "../../input-flags.ts";
import { collect, parsePositive } from "../../options.ts";
import { addSecretFlags, type RedactionFlags } from "../../redaction-flags.ts";

export interface PushFlags extends InputFlags, RedactionFlags {
  readonly sink?: readonly string[];
  readonly spool?: string;
  readonly name?: string;
  readonly model?: string;
  readonly env?: readonly string[];
  readonly state?: string;
  readonly fresh?: boolean;
  readonly retry?: boolean;
  readonly keepOpen?: boolean;
  readonly status?: End["status"];
  readonly follow?: boolean;
  readonly deadline: number;
  readonly maxSpool?: number;
  readonly metrics: boolean;
  readonly redact: boolean;
  readonly json?: boolean;
}

/** The flags that `push` and `watch` share. `status` is the help of `--status`. */
export function addDeliveryFlags(command: Command, status: string): Command {
  command
    .option("--sink <spec>", "where to deliver, as NAME[,key=value...]; repeat it for several", collect)
    .option("--spool <url>", "log to NATS JetStream, for relays to deliver: nats://HOST[/RUN]")
    .option("--name <name>", "the run's name")
    .option("--model <model>", "the run's model")
    .option("--env <id>", "the run's environment; repeat it for several", collect)
    .option("--state <dir>", "keep what has been sent here, not in the user's state folder")
    .addOption(new Option("--fresh", "forget what has been sent, and push as a new run").conflicts("retry"))
    .option("--retry", "send again what was set aside")
    .option("--keep-open", "do not finish the remote run")
    .addOption(
      new Option("--status <status>", status)
        .choices(["completed", "failed", "cancelled"])
        .conflicts(["keepOpen", "follow"]),
    )
    .option("--deadline <seconds>", "give up on a sink after this long without progress", parsePositive, 300)
    .option(
      "--max-spool <MiB>",
      "the most disk that one lagging sink may use (default: half of the room on its disk)",
      parsePositive,
    )
    .option("--no-metrics", "leave out a training run's metrics.jsonl")
    .option("--no-redact", "send secrets and home folder names as they are");
  addSecretFlags(command).option("--json", "print one JSON object for each run");
  return addDeliveryFilterFlags(addRejectsFlag(command));
}
