import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRedactor } from "@episodekit/redact";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { readSecretsFile } from "../src/secrets-file.ts";

function read(content) {
  const path = join(scratch(), "secrets");
  writeFileSync(path, content);
  return readSecretsFile(path);
}

test.each([
  "§",
  "db_password=§",
  "db_password = §  # the replica's",
  "[default]\naws_secret_access_key = §\noutput = json",
  "name: §",
  "database:\n  password: '§'\n  debug: true",
  "- §",
  "password: |\n  §",
  'export DB_PASSWORD="§"',
  "$env:DB_PASSWORD = '§'",
  'KEY="first line\n§"',
  '[db]\npasswords = ["other-one", "§"]',
  '{\n  "db": {"password": "§", "debug": true}\n}',
  '["§"]',
  '"§"',
  "machine db.example login me password §",
  "Access key ID,Secret access key\nAKIAMADEUP,§",
  "DATABASE_URL=postgres://me:§@db/x",
  "//registry.example/:_authToken=§",
  "API key: §",
  "ENV DB_LOGIN §",
  "set -gx DB_LOGIN '§'",
  "readonly DB_LOGIN=§",
  "db.example:5432:*:me:§",
])("the file %j protects its value, and no ordinary word", async (template) => {
  const redactor = createRedactor({ env: {}, secrets: await read(template.replace("§", "plum-tart")) });
  expect(redactor.text("Try plum-tart: true, json, [default], database")).toBe(
    "Try [REDACTED]: true, json, [default], database",
  );
});

test.each(["cGx1bS10YXJ0==", "Xk9mQ=plum-tart", "me:plum-tart", "Project Heron", "#plum-tart"])(
  "the secret %s, which could be a setting, is kept whole",
  async (secret) => {
    expect(await read(`${secret}\n`)).toContain(secret);
  },
);

test("a short value is a secret only if its name says so", async () => {
  expect(await read("LOG_LEVEL=info\nPORT=8080\nAUTH=off\ndb_password=otter\n")).toEqual(["otter"]);
});

test("UTF-16 with a byte order mark is read, and other bytes that are not UTF-8 are refused", async () => {
  const utf16 = Buffer.from("\ufeffsésame\r\n", "utf16le");
  expect([await read(utf16), await read(Buffer.from(utf16).swap16())]).toEqual([["sésame"], ["sésame"]]);
  await expect(read(Buffer.from("sésame", "latin1"))).rejects.toThrow("is not UTF-8 text");
  await expect(read(Buffer.from("sesame", "utf16le"))).rejects.toThrow("is not UTF-8 text");
});
