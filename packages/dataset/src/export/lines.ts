const BUFFER_BYTES = 2 * 1024 * 1024;

/** Lines as UTF-8, each with its line end, many to a chunk. A stream writes these faster than it writes strings. */
export async function* encodeLines(lines: Iterable<string> | AsyncIterable<string>): AsyncGenerator<Uint8Array> {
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
