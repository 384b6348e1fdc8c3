import type { Decoder } from "./decoder.ts";
import { Pattern } from "./pattern.ts";

/**
 * Wraps the decoder of an array or an object that repeats from line to line, such as a config. Bytes equal to the last
 * ones give the same value again, unchecked. `decode` must defer nothing, since the value outlives its line.
 */
export function remembering(decode: Decoder): Decoder {
  const lastBytes = new Pattern();
  let lastValue: unknown;
  return (pass) => {
    const { cursor, build, finishers } = pass;
    if (lastBytes.skip(cursor)) return lastValue;

    const [start, unfinished] = [cursor.at, finishers.length];
    pass.build = true;
    const value = decode(pass);
    pass.build = build;
    if (finishers.length === unfinished) {
      lastBytes.copy(cursor, start);
      lastValue = value;
    }
    return value;
  };
}
