import buffer from "node:buffer";

/** Below this, making a second buffer costs more than it saves. Above that, it would be too large to keep. */
const MIN_BYTES = 16 << 10;
const MAX_BYTES = 16 << 20;

/** Valid UTF-8 as text. Where it is not all ASCII, `toString` takes nearly twice as long as going by way of UTF-16. */
export function decodeUtf8(bytes: Buffer): string {
  if (buffer.isAscii(bytes)) return bytes.toString("latin1");
  // A Node that was built without ICU has no `transcode`.
  if (bytes.length < MIN_BYTES || bytes.length > MAX_BYTES || !buffer.transcode) return bytes.toString();
  return buffer.transcode(bytes, "utf8", "utf16le").toString("utf16le");
}
