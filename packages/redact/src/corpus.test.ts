import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseEpisode, stringifyEpisode, toEpisode } from "@episodekit/schema";
import { fixture, readLines, root } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { FRESH_ORDINARY, FRESH_SECRETS } from "../test/fresh.ts";
import { episodeWith } from "../test/made-up.ts";
import { ORDINARY } from "../test/ordinary.ts";
import { SECRETS } from "../test/secrets.ts";
import { createRedactor } from "./index.ts";

const redactor = createRedactor({ env: {}, home: "/root" });
const withoutConfigs = (episode) => JSON.stringify(episode, (name, value) => (name === "agent" ? undefined : value));

/** docs/guides/redaction.md gives these. */
const KNOWN_MISSES = { "from logs and scripts": 2, "in the output of tools": 3, "with neither a name nor a shape": 2 };
const KNOWN_FALSE_ALARMS = { "near misses": 1, "from logs and scripts": 1 };

test.each(Object.entries(SECRETS))("secrets: %s", (group, cases) => {
  const missed = cases.filter(([secret, fields]) => {
    const episode = episodeWith(fields);
    const once = redactor.episode(episode);
    expect(stringifyEpisode(episode)).toContain(secret);
    expect(redactor.episode(once)).toBe(once);
    return stringifyEpisode(once).includes(secret);
  });
  expect(missed, JSON.stringify(missed)).toHaveLength(KNOWN_MISSES[group] ?? 0);
});

test.each(Object.entries(ORDINARY))("ordinary text: %s", (group, cases) => {
  const changed = cases.filter((fields) => {
    const episode = episodeWith(fields);
    return withoutConfigs(redactor.episode(episode)) !== withoutConfigs(episode);
  });
  expect(changed, JSON.stringify(changed)).toHaveLength(KNOWN_FALSE_ALARMS[group] ?? 0);
});

test("cases that shaped no rule", () => {
  const after = (text) => redactor.episode(episodeWith({ text })).traces[0].nodes[0].message.content;
  // A secret counts as missed if its start or its end is left.
  const missed = FRESH_SECRETS.filter(([secret, text]) => {
    const left = after(text.replace("§", () => secret));
    return left.includes(secret.slice(0, 8)) || left.includes(secret.slice(-8));
  });
  const changed = FRESH_ORDINARY.filter((text) => after(text) !== text);
  expect([FRESH_SECRETS.length, FRESH_ORDINARY.length]).toEqual([50, 50]);
  expect([missed, changed], JSON.stringify([missed, changed], null, 1)).toMatchObject([{ length: 3 }, { length: 0 }]);
});

test("only the secrets leave dumps of variables and of Kubernetes objects", () => {
  const results = readLines(fixture("cases/secrets-in-dumps/traces.jsonl")).map(
    (line) => redactor.episode(toEpisode(line)).traces[0].nodes[2].message.content,
  );
  expect(results).toEqual([
    "PORT=80\0NOTES_API_KEY=[REDACTED]\0SEARCH_TOKEN=[REDACTED]\0LANG=C",
    "PORT=80NOTES_API_KEY=[REDACTED]",
    "kind: Secret\nstringData:\n  db-password: |\n    [REDACTED]\n",
    "kind: Secret\ndata:\n  password: [REDACTED]\n  token: [REDACTED]\n",
    "sandbox started with [REDACTED]",
    "PGPASSWORD=[REDACTED] psql -h db",
  ]);
});

test.each(["secrets-in-task-data", "home-name-in-slug", "export-unredacted"])(
  "nothing made up is left in %s",
  (name) => {
    const [line] = readLines(fixture(`cases/${name}/in.jsonl`));
    expect(line).toContain("MADEUP");
    expect(stringifyEpisode(redactor.episode(toEpisode(line)))).not.toContain("MADEUP");
  },
);

// Other people's files, which may not be copied into this repository.
const publicRuns = process.env.EPISODEKIT_PUBLIC_RUNS ?? join(root, "../shared/public-runs");

describe.skipIf(!existsSync(publicRuns))("public runs", () => {
  test("no text changes but the names of home folders", () => {
    const own = createRedactor({ env: {}, home: false });
    for (const file of readdirSync(publicRuns, { recursive: true }).filter((name) => /\.jsonl(\.gz)?$/.test(name))) {
      const bytes = readFileSync(join(publicRuns, file));
      for (const line of String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes).split("\n")) {
        const { episode } = parseEpisode(line);
        if (episode) expect(withoutConfigs(own.episode(episode)), file).toBe(withoutConfigs(episode));
      }
    }
    expect(own.report().checked).toBeGreaterThan(40);
  });
});
