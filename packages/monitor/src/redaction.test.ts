import { patch, stringifyEpisode, toEpisode } from "@episodekit/schema";
import { memorySink } from "@episodekit/sink/testing";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { createMonitor } from "./index.ts";

const episodeWith = ({ config = {}, text = "Hello" }) =>
  toEpisode({
    id: "e",
    task: { type: "Task", data: { idx: 0 } },
    traces: [
      {
        id: "t",
        task: { type: "Task", data: { idx: 0 } },
        agent: { config },
        nodes: [{ parent: null, message: { role: "user", content: text } }],
      },
    ],
  });

test("an episode whose hook throws reaches no sink, and the others do", async () => {
  const sink = memorySink();
  const warnings = [];
  const hook = (episode) => (episode.id === "e" ? expect.unreachable() : episode);
  const monitor = await createMonitor({
    dir: scratch(),
    sinks: [sink],
    redact: { hook },
    onWarning: (w) => warnings.push(w),
  });
  await monitor.log([stringifyEpisode(episodeWith({})), patch(episodeWith({}), { id: "other" })]);
  expect(await monitor.finish()).toMatchObject({ rejected: 1 });
  expect(sink.episodeIds).toEqual(["other"]);
  expect(warnings).toMatchObject([{ episode: "e" }]);
});

test("redaction keeps the spelling of numbers, and finds a secret behind a repeated key", async () => {
  const sink = memorySink();
  const monitor = await createMonitor({ dir: scratch(), sinks: [sink], redact: { secrets: ["Heron"] } });
  const line = (id, members) => stringifyEpisode(patch(episodeWith({}), { id })).replace(/}$/, `,${members}}`);
  const clean = '"x":{"y":1.0}';
  const members = [clean, `${clean},"note":"Heron"`, clean, `"note":"Heron",${clean},"note":"later"`];
  await monitor.log(members.map((each, index) => line(`e${index}`, each)));
  await monitor.finish();
  const sent = sink.batches.map((batch) => Buffer.from(batch.jsonl())).join("");
  expect([sent.split(clean).length - 1, sent.includes("Heron")]).toEqual([4, false]);
});

test("a monitor redacts the run's name and model, and counts each kind of replacement", async () => {
  const sink = memorySink();
  const run = { name: "sums--home--quill--ckpt", model: "/home/quill/ckpt" };
  const monitor = await createMonitor({ dir: scratch(), sinks: [sink], run, redact: { secrets: ["Heron"], env: {} } });
  const config = { env: { A_TOKEN: "tok-12345", LANG: "C" }, password: "swordfish" };
  await monitor.log([episodeWith({ config, text: "Heron tok-12345" }), patch(episodeWith({}), { id: "plain" })]);
  expect((await monitor.finish()).redaction).toEqual({
    checked: 2,
    episodes: 1,
    configs: 1,
    replacements: { key: 2, password: 1, setting: 1, home: 2, custom: 1, tokens: 0 },
  });
  expect(monitor.run).toMatchObject({ name: "sums--home--[REDACTED]--ckpt", model: "/home/[REDACTED]/ckpt" });
});
