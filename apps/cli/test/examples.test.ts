import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { episodekit, fixture, readLines, root, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const multi = fixture("sample-run/multi");
const lines = readLines(join(multi, "traces.jsonl"));

test("the webhook example resends a failed batch under the same key", async () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ key: request.headers["idempotency-key"], body: await text(request) });
    response.writeHead(requests.length === 1 ? 500 : 204).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());

  const sink = `./webhook-sink.mjs,batch=5,url=http://127.0.0.1:${server.address().port}/`;
  const outcome = await episodekit(["push", multi, "--sink", sink, "--state", scratch()], {
    cwd: join(root, "examples"),
  });
  expect(outcome).toMatchObject({ status: 0 });
  const [failed, ...accepted] = requests;
  expect(accepted[0]).toEqual(failed);
  expect(accepted.flatMap(({ body }) => body.trimEnd().split("\n"))).toEqual(lines);
});

test("the SQLite example, installed in a project, holds each episode once after a kill", async () => {
  const example = join(root, "examples/sqlite-sink");
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(example, join(cwd, "node_modules/episodekit-sink-sqlite"), "junction");
  const records = Array.from({ length: 300 }, (_, n) => lines[n % 12].replace(/"id":"\w+"/, `"id":"e${n}"`));
  writeFileSync(join(cwd, "in.jsonl"), records.join("\n"));
  const args = ["push", "in.jsonl", "--sink", "episodekit-sink-sqlite,file=runs.db,batch=2", "--state", "state"];

  const Database = createRequire(join(example, "package.json"))("libsql");
  const db = new Database(join(cwd, "runs.db"));
  onTestFinished(() => void db.close());
  const column = (sql) => db.prepare(sql).pluck().all();

  const first = episodekit(args, { cwd });
  const started = () => expect(column("SELECT id FROM episodes").length).toBeGreaterThan(10);
  await vi.waitFor(started, { interval: 5, timeout: 50_000 });
  first.child.kill("SIGKILL");
  await first;

  expect(await episodekit(args, { cwd })).toMatchObject({ status: 0 });
  expect(column("SELECT record FROM episodes ORDER BY rowid")).toEqual(records);
  expect(column("SELECT status FROM runs")).toEqual(["completed"]);
});
