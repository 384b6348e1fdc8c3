import { createServer } from "node:net";
import { startViewer, type ViewerOptions } from "@episodekit/viewer";
import { EXIT, StartError, starting } from "../../exit.ts";
import { keepHeapSmall } from "../../heap.ts";
import { print, warn } from "../../output.ts";
import type { RedactionFlags } from "../../redaction-flags.ts";

/** Tried first, so that a link still works after a restart and on a colleague's machine. */
const USUAL_PORT = 7878;

interface Flags extends ViewerOptions, RedactionFlags {
  readonly source?: readonly string[];
  readonly maxMb?: number;
}

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  if (flags.redact || flags.maxMb !== undefined) {
    throw new StartError("--max-mb, --secrets-file and --secret-env go with --out. The live page is not redacted.");
  }
  // The viewer runs for days beside a training run.
  keepHeapSmall(12);
  const viewer = await starting(async () =>
    startViewer(paths, { ...flags, sources: flags.source, port: await choosePort(flags.port) }),
  );
  // Nothing is being written, so there is nothing to wind down. Exiting removes the copy of a stream.
  process.on("SIGINT", () => process.exit(EXIT.interrupted)).on("SIGTERM", () => process.exit(EXIT.interrupted));
  await print(viewer.url);
  warn("Open that address in a browser. Ctrl-C stops the viewer.");
}

async function choosePort(port: number | undefined): Promise<number> {
  if (await isFree(port ?? USUAL_PORT)) return port ?? USUAL_PORT;
  if (port === undefined) return 0;
  throw new Error(`Port ${port} is in use. Choose another, or --port 0 for any.`);
}

/** Asked first, because standard input cannot be opened a second time for a second try. */
function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer().on("error", (error: NodeJS.ErrnoException) => resolve(error.code !== "EADDRINUSE"));
    probe.listen(port, "127.0.0.1", () => probe.close(() => resolve(true)));
  });
}
