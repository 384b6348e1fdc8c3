import { type Decoder, finish, startPass } from "./decoder.ts";
import { Pattern } from "./pattern.ts";

/**
 * Wraps the decoder of an array or an object that repeats from line to line, such as a config. Bytes equal to the last
 * ones give the same value again, unchecked. `decode` must defer nothing, since the value outlives its line. No
 * adapter is misled by a default in such a value, so it is finished at once.
 */
export function remembering(decode: Decoder): Decoder {
  const lastBytes = new Pattern();
  let lastValue: unknown;
  return ({ cursor }) => {
    if (lastBytes.skip(cursor)) return lastValue;
    const start = cursor.at;
    const pass = startPass(cursor);
    const value = decode(pass);
    finish(pass);
    lastBytes.copy(cursor, start);
    lastValue = value;
    return value;
  };
}
