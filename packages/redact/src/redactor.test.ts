import { parseEpisode, patch, stringifyEpisode, taskHash, toEpisode } from "@episodekit/schema";
import { fixture, readLines } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { episodeWith } from "../test/made-up.ts";
import { findSecrets } from "./configs.ts";
import { createRedactor } from "./index.ts";

const redactor = createRedactor({ env: { PRIME_API_KEY: "our-own-key", EDITOR: "emacsclient" }, home: "/data/u/kim" });

const textAfter = (fields, by = redactor) => by.episode(episodeWith(fields)).traces[0].nodes[0].message.content;

test("credentials leave the config and its echoes, and every other byte stays", () => {
  for (const line of readLines(fixture("awkward-inputs/secrets-in-config.jsonl"))) {
    const expected = line
      .replace('"Bearer fake-header-secret-0001"', '"[REDACTED]"')
      .replace(/fake-(header|env)-secret-\d+/g, "[REDACTED]");
    expect(stringifyEpisode(redactor.episode(toEpisode(line)))).toBe(expected);
  }
});

test("an episode with nothing to hide is returned itself", () => {
  const lines = ["multi", "single-a"].flatMap((run) => readLines(fixture(`sample-run/${run}/traces.jsonl`)));
  for (const episode of lines.map(toEpisode)) expect(redactor.episode(episode)).toBe(episode);
});

test.each(["id", "role"])("a secret that a repeated key hides beside %s is not written out", (key) => {
  const line = stringifyEpisode(episodeWith({})).replace(`"${key}":`, '"note":"our-own-key","note":"kept",$&');
  expect(stringifyEpisode(redactor.episode(toEpisode(line)))).toBe(line.replace('"note":"our-own-key",', ""));
});

test("settings are masked in the config, and stay in the transcript", () => {
  const env = {
    LANG: "en_US.UTF-8",
    MODEL: "Qwen/Qwen3-30B-A3B-Instruct-2507",
    MAX_TOKENS: "10000000",
    API_KEY_FILE: "/run/secrets/key",
    GOOGLE_APPLICATION_CREDENTIALS: "/etc/gcp/account.json",
    GIT_COMMIT: "3feb20b3c9b31de80f04bee01b9bfe2540f946ed",
    PGPASSWORD: "postgres",
  };
  const config = { harness: { env }, client: { headers: { Accept: "application/json" }, api_key_var: "MY_API_KEY" } };
  const text = `${Object.values(env).join(" ")} application/json MY_API_KEY emacsclient`;
  const [trace] = redactor.episode(episodeWith({ config, text })).traces;
  expect(trace.nodes[0].message.content).toBe(text);
  expect(trace.agent.config).toEqual({
    harness: { env: Object.fromEntries(Object.keys(env).map((name) => [name, "[REDACTED]"])) },
    client: { headers: { Accept: "[REDACTED]" }, api_key_var: "MY_API_KEY" },
  });
});

test.each([
  [{}, "our-own-key"],
  [{ client: { headers: { "x-api-key": "swordfish-77" } } }, "swordfish-77"],
  [{ client: { headers: [["Authorization", "Basic dXNlcjpwdw=="]] } }, "dXNlcjpwdw=="],
  [{ sampling: { extra_headers: { Cookie: "theme=midnight; session=abc-def-ghi" } } }, "abc-def-ghi"],
  [{ harness: { env: { WANDB: "0a1b2c3d4e5f6a7b8c9d" } } }, "0a1b2c3d4e5f6a7b8c9d"],
  [{ harness: { env: { DATABASE_URL: "postgres://me:p%40ssword1@db/x" } } }, "p@ssword1"],
  [{ runtime: { env: ["HF_TOKEN=abcdefgh"] } }, "abcdefgh"],
  [{ client: { base_url: "https://h.example/v1?api_key=abcdefgh&v=2" } }, "abcdefgh"],
  [{ client: { apiKey: "abcdefgh" } }, "abcdefgh"],
])("in %j, %s is a secret", (config, secret) => {
  const episode = episodeWith({ config, text: `got ${secret}.`, info: { [`key ${secret}`]: 1 } });
  expect(stringifyEpisode(redactor.episode(episode))).not.toContain(secret);
  expect(textAfter({ config, text: `got ${secret}.` })).toBe("got [REDACTED].");
});

test("headers and variables are also found in a call's settings, and where a migration put them", () => {
  const calls = [{ sampling: { extra_headers: { "x-api-key": "first-secret" } } }];
  const info = { legacy: { refused: { "traces[0].agent.config.tool.env": { A_TOKEN: "second-secret" } } } };
  expect(textAfter({ calls, info, text: "first-secret second-secret" })).toBe("[REDACTED] [REDACTED]");
});

test("an echo is found in JSON nested in strings, and a second pass changes nothing", () => {
  const secrets = fc.string({ unit: fc.constantFrom(...'qZ7"\\/é$(+.🚢'), minLength: 8 }).map((text) => `q7${text}-q`);
  fc.assert(
    fc.property(secrets, fc.nat(3), (secret, depth) => {
      const nest = (text, n) => (n === 0 ? text : nest(JSON.stringify({ out: text }), n - 1));
      const config = { harness: { env: { TOKEN: secret } } };
      const once = redactor.episode(episodeWith({ config, text: nest(secret, depth) }));
      expect(once.traces[0].nodes[0].message.content).toBe(nest("[REDACTED]", depth));
      expect(redactor.episode(once)).toBe(once);
      expect(parseEpisode(stringifyEpisode(once)).ok).toBe(true);
    }),
  );
});

test("a secret that the line spells with escapes is still found", () => {
  const line = stringifyEpisode(episodeWith({ text: "our-own-key" })).replace("our-", "\\u006fur-");
  expect(redactor.episode(toEpisode(line)).traces[0].nodes[0].message.content).toBe("[REDACTED]");
});

test("one episode's secrets have no effect on the next", () => {
  textAfter({ config: { api_key: "abcdefgh" } });
  expect(textAfter({ text: "abcdefgh" })).toBe("abcdefgh");
});

test.each([
  ['File "/home/alice/x.py" HOME=/home/alice, alice', 'File "/home/[REDACTED]/x.py" HOME=/home/[REDACTED], alice'],
  ["file:///Users/a.b/x", "file:///Users/[REDACTED]/x"],
  [
    'C:\\Users\\Zoë\\x {"p":"C:\\\\Users\\\\Zoë\\\\x"}',
    'C:\\Users\\[REDACTED]\\x {"p":"C:\\\\Users\\\\[REDACTED]\\\\x"}',
  ],
  ["cd /data/u/kim. Not /data/u/kimberly", "cd /data/u/[REDACTED]. Not /data/u/kimberly"],
  ["/home/user/x https://h.example/home/news/1 src/home/page/x GET /home/about\n", undefined],
])("home folders in %j", (text, expected = text) => {
  expect(textAfter({ text })).toBe(expected);
  expect(redactor.text(text)).toBe(expected);
  expect(textAfter({ text }, createRedactor({ env: {}, home: false }))).toBe(text);
});

test("a home folder that belongs to the task stays, unless the host's traceback has it too", () => {
  const fields = { prompt: "Tidy /home/bob/notes", text: "ls /home/bob/notes" };
  const errors = [{ type: "E", message: "m", traceback: 'File "/home/bob/env.py"' }];
  expect(textAfter(fields)).toBe("ls /home/bob/notes");
  expect(textAfter({ ...fields, errors })).toBe("ls /home/[REDACTED]/notes");
});

test("ids and the task's hash stay as recorded", () => {
  const plain = episodeWith({ prompt: "Use our-own-key" });
  const hash = taskHash(plain.task.data);
  const episode = patch(plain, { id: "our-own-key", task: patch(plain.task, { hash }) });
  expect(createRedactor({ secrets: [hash, "our-own-key"] }).episode(episode)).toMatchObject({
    id: "our-own-key",
    task: { hash, data: { prompt: "Use [REDACTED]" } },
  });
});

test("the user's texts, patterns and hook apply, and a hook must return the episode", () => {
  const hook = (episode) => patch(episode, { env: { id: episode.traces[0].nodes[0].message.content } });
  const own = createRedactor({ secrets: ["pin", /\d{3}-\d{4}/], hook });
  expect(own.episode(episodeWith({ text: "pin 555-0100 555-0101" })).env.id).toBe("[REDACTED] [REDACTED] [REDACTED]");
  expect(() => createRedactor({ hook() {} }).episode(episodeWith({}))).toThrow("must return the episode");
});

test("a run's config keeps its environment's settings, and loses its credentials", () => {
  const config = (secret) => ({
    env: { id: "panel", taskset: { id: "sums" }, judge: { harness: { env: { TOKEN: secret } } } },
    tokenizer: { eos_token: "<|endoftext|>" },
    command: `eval --token ${secret}`,
  });
  expect(redactor.config(config("abcdefgh"))).toEqual(config("[REDACTED]"));
  expect(findSecrets({ ...config("abcdefgh"), client: process })).toEqual(["abcdefgh"]);
});

test("a key that is a plain word stays in episodes, and leaves messages", () => {
  const own = createRedactor({ env: { OPENAI_API_KEY: "anything" } });
  expect(textAfter({ text: "Ask anything." }, own)).toBe("Ask anything.");
  expect(own.text("Unknown key anything.")).toBe("Unknown key [REDACTED].");
});

test("a password is replaced only as a whole word", () => {
  const config = { env: { DB_PASSWORD: "12345678" } };
  expect(textAfter({ config, text: "12345678, 123456789" })).toBe("[REDACTED], 123456789");
});

test("the token ids of a redacted message become 0, also where the reply holds its prompt's ids", () => {
  const node = (parent, content, token_ids) => ({ parent, message: { role: "user", content }, token_ids });
  const nodes = [
    node(null, "Hi", [1, 2]),
    node(0, "our-own-key", [3, 4, 5]),
    node(1, "Thanks", [6]),
    node(2, "our-own-key", []),
    node(3, "Bye", [7, 8]),
    node(4, "Bye", [9]),
  ];
  const info = { legacy: { tokens: { prompt_ids: [1, 2, 3] } }, scores: [1, 2] };
  const own = createRedactor({ env: {}, keys: ["our-own-key"] });
  const once = own.episode(episodeWith({ nodes, info }));
  const [trace] = JSON.parse(stringifyEpisode(once)).traces;
  expect(trace.nodes.map(({ token_ids }) => token_ids)).toEqual([[1, 2], [0, 0, 0], [6], [], [0, 0], [9]]);
  expect(trace.info).toEqual({ legacy: { tokens: { prompt_ids: [0, 0, 0] } }, scores: [1, 2] });
  expect(own.takeReport()).toMatchObject({ checked: 1, episodes: 1, replacements: { key: 2, tokens: 3 } });
  expect(own.episode(once)).toBe(once);
  expect(own.report()).toMatchObject({ checked: 1, episodes: 0 });
});

test("the names of metrics are redacted and counted, and no value is lost", () => {
  const own = createRedactor({ env: {}, secrets: ["heron", "egret"] });
  const plain = { "loss/mean": 1 };
  expect(own.metrics(plain)).toBe(plain);
  expect(own.metrics({ heron: 1, egret: 2, "reward//home/kim/env": 3 })).toEqual({
    "[REDACTED]": 1,
    "[REDACTED]#1": 2,
    "reward//home/[REDACTED]/env": 3,
  });
  expect(own.report().replacements).toMatchObject({ custom: 2, home: 1 });
});

test.each(["", "a", "me:"])("a secret is found in the base64 of a text in which %j comes before it", (before) => {
  const left = textAfter({ text: btoa(`${before}our-own-key\n`) });
  expect(left).toMatch(/^.{0,4}\[REDACTED\].{0,6}$/);
});
