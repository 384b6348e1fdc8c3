import { expect, test } from "vitest";
import { SinkError } from "./index.ts";

const failure = (status, headers) => SinkError.fromResponse(new Response(null, { status, headers }));

test.each([
  [429, "retry"],
  [503, "ambiguous"],
  [413, "rejected"],
  [401, "fatal"],
  [404, "fatal"],
])("HTTP %i is %s", (status, kind) => {
  expect(failure(status)).toMatchObject({ kind, message: `HTTP ${status}`, retryAfterMs: undefined });
});

test("Retry-After is read as seconds or as a date", () => {
  expect(failure(429, { "retry-after": "1.5" }).retryAfterMs).toBe(1500);
  const date = new Date(Date.now() + 60_000).toUTCString();
  expect(failure(429, { "retry-after": date }).retryAfterMs).toBeGreaterThan(50_000);
  expect(failure(429, { "retry-after": "soon" }).retryAfterMs).toBeUndefined();
});
