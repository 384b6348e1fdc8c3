import type { Command } from "commander";
import { collect, parsePositive } from "../../options.ts";

export interface RelayFlags {
  readonly spool: string;
  readonly sink: readonly string[];
  readonly acceptDuplicates?: boolean;
  readonly lease?: number;
  readonly maxRuns?: number;
}

export function registerRelay(program: Command): void {
  program
    .command("relay")
    .description("deliver the runs on NATS JetStream to sinks, as one of several workers")
    .requiredOption("--spool <url>", "the servers: nats://HOST[,HOST...]")
    .requiredOption("--sink <spec>", "where to deliver, as NAME[,key=value...]; repeat it for several", collect)
    .option("--accept-duplicates", "take sinks that may store a batch twice when a relay dies")
    .option("--lease <seconds>", "hand on the runs of a relay that is silent this long (default: 15)", parsePositive)
    .option("--max-runs <n>", "the most runs to hold at once, for each sink (default: 8)", parsePositive)
    .addHelpText(
      "after",
      `
It runs until it is stopped. Credentials come from the URL, or from NATS_USER, NATS_PASSWORD, NATS_CREDS,
NATS_CA, NATS_CERT and NATS_KEY.

Example:
  episodekit relay --spool nats://n1,n2,n3 --sink s3,bucket=runs --sink platform,route=traces`,
    )
    .action(async (flags: RelayFlags) => (await import("./run.ts")).run(flags));
}
