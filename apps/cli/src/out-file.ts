import { open, realpath, rename, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { encodeLines } from "@episodekit/dataset";
import { printable } from "@episodekit/sink";
import { withDraft } from "./draft.ts";
import { StartError } from "./exit.ts";
import { print } from "./output.ts";

const BUFFER_BYTES = 8 * 1024 * 1024;

/** Writes lines to the value of `--out`: a file as `writeFile` does, or stdout for `-`. */
export async function writeLines(out: string, lines: AsyncIterable<string>): Promise<void> {
  if (out !== "-") return writeFile(out, encodeLines(lines));
  for await (const line of lines) {
    if (!(await print(process.stdout.isTTY ? printable(line, { multiline: true }) : line))) return;
  }
}

/** Writes text that comes as chunks of whole lines to the value of `--out`. */
export async function writeText(out: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  if (out !== "-") return writeFile(out, chunks);
  async function* lines() {
    for await (const chunk of chunks) yield Buffer.from(chunk).toString("utf8", 0, chunk.length - 1);
  }
  return writeLines(out, lines());
}

/**
 * Writes the file that `--out` names, whole or not at all: a failure or an interruption leaves what was there.
 * Throws a `StartError`, before taking any of `content`, if the file cannot be made.
 */
export async function writeFile(out: string, content: AsyncIterable<string | Uint8Array>): Promise<void> {
  const target = await realpath(out).catch(() => out);
  const existing = await stat(target).catch(() => undefined);
  async function write(path: string): Promise<void> {
    const file = await open(path, "w", existing?.mode).catch((cause: NodeJS.ErrnoException) => {
      const reason = getSystemErrorMap().get(cause.errno ?? 0)?.[1] ?? cause.message;
      throw new StartError(`Cannot write --out ${out}: ${reason}.`, { cause });
    });
    await pipeline(content, file.createWriteStream({ highWaterMark: BUFFER_BYTES }));
  }
  await withDraft(target, async (draft) => {
    // A pipe or a device, such as /dev/null, must not be replaced. A folder fails to open.
    if (existing && !existing.isFile()) return write(target);
    await write(draft);
    await rename(draft, target);
  });
}
