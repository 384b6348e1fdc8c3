import { printable } from "@episodekit/sink";

const ignore = () => {};

/** Prints a warning. If stderr is closed or full, the warning is lost and the process lives. */
export function warnOnStderr({ message }: { readonly message: string }): void {
  // `console` swallows only a stream's first error. Listen for this turn alone, to leave the host's own writes to it.
  if (!process.stderr.listeners("error").includes(ignore)) {
    process.stderr.on("error", ignore);
    setImmediate(() => process.stderr.off("error", ignore));
  }
  console.warn("episodekit: %s", printable(message, { multiline: true }));
}
