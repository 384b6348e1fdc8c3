import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { openDataset } from "@episodekit/dataset";
import { episodekit, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";

test("the demo runs beside an earlier one, and ignores the user's account", { timeout: 240_000 }, async () => {
  let connections = 0;
  const account = createServer((socket) => ++connections && socket.destroy());
  await once(account.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void account.close());
  const url = `http://127.0.0.1:${account.address().port}`;
  const addresses = [
    "PRIME_BASE_URL",
    "PRIME_API_BASE",
    "PRIME_API_BASE_URL",
    "PRIME_TRACES_URL",
    "HTTP_PROXY",
    "all_proxy",
  ];
  const env = {
    ...Object.fromEntries(addresses.map((name) => [name, url])),
    ...{ PRIME_API_KEY: "made-up-key", PRIME_CONTEXT: "absent", PRIME_RUNS_MODE: "disabled", RUN_ID: "launched" },
    ...{ NO_PROXY: "", no_proxy: "", npm_lifecycle_event: "start" },
  };
  const cwd = scratch();
  const earlier = join(cwd, "episodekit-out/demo");
  mkdirSync(earlier, { recursive: true });
  writeFileSync(join(earlier, "metrics.jsonl"), "");

  const { status, stdout, stderr } = await episodekit(["demo"], { cwd, env });
  expect([status, stderr, connections, readdirSync(earlier)]).toEqual([0, "", 0, ["metrics.jsonl"]]);
  expect(stdout).toMatch(/^episodekit demo: a toy/);
  expect(stdout.match(/^ {2}step /gm)).toHaveLength(12);
  expect(stdout.split("\n").length).toBeLessThan(50);

  const [, written, stored] = /files +(\d+) episodes[\s\S]*platform +(\d+) episodes/.exec(stdout);
  const [, suggestion] = /npm start -- (stats \S+)/.exec(stdout);
  const stats = await episodekit([...suggestion.split(" "), "--json"], { cwd });
  expect([JSON.parse(stats.stdout).episodes, Number(stored)]).toEqual([Number(written), Number(written)]);
  expect(Number(written)).toBeGreaterThanOrEqual(12 * 24);
  expect(Object.keys(JSON.parse(stats.stdout).rewards)).toEqual(["judged_right", "close"]);
  const { findings } = await (await openDataset(join(cwd, "episodekit-out/demo-2"))).diagnose();
  expect(findings.map(({ code }) => code)).toContain("error-spike");
});
