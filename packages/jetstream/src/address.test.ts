import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAddress, showAddress } from "./address.ts";
import { jetstreamSink } from "./producer.ts";

test.each([
  ["nats://a", { servers: ["a:4222"], tls: false, run: undefined, user: undefined }],
  ["tls://a:1,[::1]/team/my%20run?replicas=5", { servers: ["a:1", "[::1]:4222"], run: "team/my run", replicas: 5 }],
  ["nats://me:p@ss:%2F,@a/", { user: "me", password: "p@ss:/,", servers: ["a:4222"], run: undefined }],
  ["nats://token@a", { user: "token", password: undefined }],
  ["nats://me:pw@a,tls://me:pw@b/run", { password: "pw", servers: ["a:4222", "b:4222"], tls: true, run: "run" }],
])("%s", (url, expected) => {
  expect(parseAddress(url)).toMatchObject(expected);
});

test.each([
  ["http://me:hunter2@a", "must start with nats://"],
  ["nats://me:hunter2", "bad host or port"],
  ["nats://me:hunter2@a:70000", "bad host or port"],
  ["nats://me:hunter2@", "bad host or port"],
  ["nats://me:hunter2/x@a", "%2F"],
  ["nats://me:hunter2%@a", "%25"],
  ["nats://a?password=hunter2", "takes one setting"],
])("%s is refused without being quoted", (url, advice) => {
  expect(() => parseAddress(url)).toThrow(advice);
  expect(() => parseAddress(url)).not.toThrow("hunter2");
});

test("any password and run survive escaping, and the shown address leads to the run without the password", () => {
  const text = fc.string({ unit: "grapheme", minLength: 1 });
  fc.assert(
    fc.property(text, text, (password, run) => {
      const address = parseAddress(`nats://me:${encodeURIComponent(password)}@a/${encodeURIComponent(run)}`);
      expect(address).toMatchObject({ password, run });
      expect(parseAddress(showAddress(address))).toEqual({ servers: ["a:4222"], tls: false, run });
    }),
  );
});

test("a new password, or the servers in another order, is the same destination", () => {
  const destination = (url) => jetstreamSink.destination({ url });
  expect(destination("nats://me:old@a,b/run")).toEqual(destination("nats://me:new@b,a/run"));
  expect(destination("nats://a/run")).not.toEqual(destination("nats://a/other"));
});
