import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { open, realpath, rename, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { printable } from "@episodekit/sink";
import { EXIT, StartError } from "./exit.ts";
import { print } from "./output.ts";
import { clearProgress } from "./progress.ts";

const BUFFER_BYTES = 2 * 1024 * 1024;

/** Writes lines to the value of `--out`: a file as `writeFile` does, or stdout for `-`. */
export async function writeLines(out: string, lines: AsyncIterable<string>): Promise<void> {
  if (out !== "-") return writeFile(out, packed(lines));
  for await (const line of lines) {
    if (!(await print(process.stdout.isTTY ? printable(line, { multiline: true }) : line))) return;
  }
}

/** Lines as UTF-8, many to a buffer. A stream that is given text measures each line and makes a buffer for it. */
async function* packed(lines: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  let buffer = Buffer.alloc(0);
  let end = 0;
  for await (const line of lines) {
    const mostBytes = line.length * 3 + 1;
    if (end + mostBytes > buffer.length) {
      if (end > 0) yield buffer.subarray(0, end);
      buffer = Buffer.allocUnsafe(Math.max(BUFFER_BYTES, mostBytes));
      end = 0;
    }
    end += buffer.write(line, end);
    end += buffer.write("\n", end);
  }
  if (end > 0) yield buffer.subarray(0, end);
}

/**
 * Writes the file that `--out` names, whole or not at all: a failure or an interruption leaves what was there.
 * Throws a `StartError`, before taking any of `content`, if the file cannot be made.
 */
export async function writeFile(out: string, content: AsyncIterable<string | Uint8Array>): Promise<void> {
  const target = await realpath(out).catch(() => out);
  const existing = await stat(target).catch(() => undefined);
  // A pipe or a device, such as /dev/null, must not be replaced. A folder fails to open.
  const inPlace = existing !== undefined && !existing.isFile();
  const draft = inPlace ? target : join(dirname(target), `.episodekit-${randomUUID()}.tmp`);
  const discard = () => inPlace || rmSync(draft, { force: true });
  const interrupt = () => {
    clearProgress();
    discard();
    process.exit(EXIT.interrupted);
  };

  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    const file = await open(draft, "w", existing?.mode).catch((cause: NodeJS.ErrnoException) => {
      const reason = getSystemErrorMap().get(cause.errno ?? 0)?.[1] ?? cause.message;
      throw new StartError(`Cannot write --out ${out}: ${reason}.`, { cause });
    });
    await pipeline(content, file.createWriteStream({ highWaterMark: 4 * BUFFER_BYTES }));
    if (!inPlace) await rename(draft, target);
  } finally {
    discard();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
