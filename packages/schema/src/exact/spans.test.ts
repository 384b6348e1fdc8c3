import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEpisode } from "../index.ts";
import { memberSpans } from "./index.ts";

test("each member's span holds its value, however the text is spaced", () => {
  const container = fc.oneof(fc.array(fc.jsonValue()), fc.dictionary(fc.string(), fc.jsonValue()));
  fc.assert(
    fc.property(container, fc.nat(2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const found = memberSpans(text).map(({ key, start, end }, at) => [
        key ?? `${at}`,
        JSON.parse(text.slice(start, end)),
      ]);
      expect(found).toEqual(Object.entries(JSON.parse(text)));
    }),
    { seed: 1 },
  );
});

test.each(["", '{"id":"e","traces":'])(
  "a long run of open brackets after %j is refused before it is parsed",
  (start) => {
    const { problem } = parseEpisode(start + "[".repeat(2 ** 21));
    expect(problem).toMatchObject({ code: "unreadable", message: expect.stringContaining("512 levels") });
  },
);
