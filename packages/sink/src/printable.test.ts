import { expect, test } from "vitest";
import { printable } from "./index.ts";

test("control characters become visible, and ordinary text stays", () => {
  expect(printable("\x1b[2Jé🚢\x9b\u202e\ud83d\r\n")).toBe("\\u001b[2Jé🚢\\u009b\\u202e\\ud83d\\r\\n");
  expect(printable("a\tb\r\nc", { multiline: true })).toBe("a\tb\\r\nc");
});
