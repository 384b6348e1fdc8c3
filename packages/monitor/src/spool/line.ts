const NEWLINE = 10;

/** Episodes as a spool keeps them: JSON in UTF-8, each with its `\n`. The lines share one buffer of their own. */
export function toLines(episodes: readonly (string | Uint8Array)[]): Uint8Array[] {
  const all = episodes.map((json) => (typeof json === "string" ? escapeLoneSurrogates(json) : json));
  const buffer = Buffer.allocUnsafeSlow(all.reduce((sum, json) => sum + Buffer.byteLength(json) + 1, 0));
  let end = 0;
  return all.map((json) => {
    const start = end;
    if (typeof json !== "string") buffer.set(json, start);
    end += typeof json === "string" ? buffer.write(json, start) : json.length;
    buffer[end++] = NEWLINE;
    return buffer.subarray(start, end);
  });
}

/** UTF-8 cannot hold half of a surrogate pair, but JSON can spell one. */
const escapeLoneSurrogates = (json: string) =>
  json.isWellFormed() ? json : json.replace(/\p{Cs}/gu, (half) => JSON.stringify(half).slice(1, -1));
