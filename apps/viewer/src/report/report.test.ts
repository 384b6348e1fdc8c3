import { appendFileSync } from "node:fs";
import { openDataset } from "@episodekit/dataset";
import { quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { simulateRun } from "@episodekit/testkit/simulate";
import { expect, test } from "vitest";
import { createReport } from "../index.ts";

const dataOf = (html) => JSON.parse(/id="report">(.*?)<\/script>/s.exec(html)[1]);

test("no part of a secret is in a report, even where a figure's label cuts it short", async () => {
  const secret = "MADEUPsecret0123456789abcdefghij";
  const text = `${"word ".repeat(29)}${secret}`;
  const record = quizRecord("e", {
    ok: false,
    task: { type: "Task", key: "k", data: { prompt: text, note: secret } },
    errors: [{ type: "ProviderError", message: text }],
    trace: {
      agent: { config: { client: { headers: { Authorization: `Bearer ${secret}` } } } },
      nodes: [{ message: { role: "assistant", content: text }, token_ids: [987_654_321], mask: [true] }],
    },
  });
  const dir = scratch();
  const paths = [writeRun(dir, "a", [record]), writeRun(dir, "b", [record])];
  appendFileSync(paths[0], `${secret}\n`);
  const { html, runs, redaction } = await createReport(paths);
  expect(html).toContain("word word");
  expect(html).not.toMatch(/MADEUP|987654321/);
  expect([runs[0].rejected, redaction.episodes]).toEqual([1, 2]);
});

test("past its size a report keeps what findings name and the same whole groups each time, with all the figures", async () => {
  const size = { steps: 20, groups: 8, groupSize: 4, envs: 1 };
  const path = writeRun(scratch(), "run", simulateRun({ seed: 1, trouble: "error-spike", size }).records);
  const maxBytes = 600_000;
  const [first, second] = [await createReport([path], { maxBytes }), await createReport([path], { maxBytes })];
  expect(second.html).toBe(first.html);

  const data = dataOf(first.html);
  const [{ episodes, findings, overviews }] = data.runs;
  const dataset = await openDataset(path);
  const { avg_reward, episodes: total } = await dataset.stats();
  const named = (await dataset.diagnose()).findings.flatMap((finding) => finding.episodes);
  expect(overviews.step.report).toMatchObject({ avg_reward, episodes: total });
  expect(findings.findings.flatMap((finding) => finding.episodes.slice(0, 5))).toEqual(named);
  expect(named.length).toBeGreaterThan(0);
  expect(episodes.map(({ digest }) => digest.id)).toEqual(expect.arrayContaining(named));
  expect(episodes.length).toBeGreaterThan(4 * named.length);
  expect(first.runs).toEqual([{ id: "run", episodes: total, kept: episodes.length, rejected: 0 }]);
  expect(episodes.length).toBeLessThan(total);
  expect(JSON.stringify(data).length).toBeLessThan(1.05 * maxBytes);
});
