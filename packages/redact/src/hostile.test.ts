// The inputs are large enough that a quadratic search would run into the test's time-out.
import { parseEpisode, stringifyEpisode } from "@episodekit/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { base64, episodeWith, random } from "../test/made-up.ts";
import { createRedactor } from "./index.ts";

const redactor = createRedactor({ env: {}, home: "/data/u/kim" });
const textAfter = (fields, by = redactor) => by.episode(episodeWith(fields)).traces[0].nodes[0].message.content;

test.each([35_000, 500_000])("a value of %i characters is taken out, and so is the key beside it", (length) => {
  const env = { SERVICE_TOKEN: `${random(length)}"é`, API_KEY: random(32) };
  const text = `${JSON.stringify(env.SERVICE_TOKEN)} and ${env.API_KEY}`;
  expect(textAfter({ config: { env }, text })).toBe('"[REDACTED]" and [REDACTED]');
  expect(createRedactor({ env }).text(text)).toBe('"[REDACTED]" and [REDACTED]');
});

test("each of very many secrets is taken out", () => {
  const keys = Array.from({ length: 10_000 }, () => `tok-${random(20)}`);
  const text = textAfter({ config: { api_keys: keys }, text: keys.join(" ") });
  expect(text).toBe(keys.map(() => "[REDACTED]").join(" "));
});

test("a long secret that nearly matches everywhere is no trouble", () => {
  const own = createRedactor({ secrets: [`${"a".repeat(20_000)}b`] });
  expect(own.text(`${"a".repeat(200_000)}b!`)).toBe("[REDACTED]!");
});

test("a private key that is followed by numbers is no trouble", () => {
  const numbers = " 111111".repeat(1000);
  expect(redactor.text(`-----BEGIN PRIVATE KEY-----\n${random(64)}${numbers}`)).toBe(`[REDACTED]${numbers}`);
});

test("a long key in base64 is taken out whole", () => {
  expect(redactor.text(`The session token is ${random(30)}${base64(900)}.`)).toBe("The session token is [REDACTED].");
});

const PARTS = [
  ...[
    "password",
    "API_KEY",
    "token",
    "Cookie",
    "--key",
    "Bearer ",
    "sk-",
    "eyJ",
    "curl ",
    " -u ",
    "://",
    "/home/",
    "-Users-",
    "password: |\n ",
    "kind: Secret\ndata:\n",
    "login(",
    "user,password\n",
  ],
  ...["-----BEGIN PRIVATE KEY-----", "[REDACTED]", "value", "a", "Ab", "a1", "é", "\ud83d", ..."=: \"'\\;?&@-_./<>\n"],
];

test("any repeated text leaves a valid episode", () => {
  const parts = fc.array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 4 }).map((list) => list.join(""));
  fc.assert(
    fc.property(parts, parts, (start, unit) => {
      const text = start + unit.repeat(20_000 / unit.length);
      const episode = episodeWith({ text, config: { env: { A_TOKEN: text }, args: [text] }, info: { [text]: text } });
      expect(parseEpisode(stringifyEpisode(redactor.episode(episode))).ok).toBe(true);
    }),
    { numRuns: 20, seed: 1 },
  );
});
