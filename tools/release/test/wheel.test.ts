import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { decodeSpans, fixture, scratch, startServer } from "@episodekit/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { expectWorkingCommand, npmPackage, run, shell } from "./project.ts";

const home = mkdtempSync(join(tmpdir(), "episodekit-wheel-"));
const bin = join(home, "venv/bin");
/** The start of a command line that has the environment's own programs on its PATH, and so no Node. */
const withoutNode = ["env", `PATH=${bin}`];
const multi = fixture("sample-run/multi");

beforeAll(async () => {
  const install = await npmPackage(home, "wheel --out dist");
  await shell(home, `python3 -m venv venv && . venv/bin/activate && ${install}`, { PIP_NO_INDEX: "1" });
});
afterAll(() => rmSync(home, { recursive: true }));

test("the command works with no Node on the PATH", async () => {
  await expectWorkingCommand(scratch(), [...withoutNode, "episodekit"]);
});

test("the S3 sink and the spool on NATS are built in", async () => {
  const objects = new Map();
  const store = createServer(async (request, response) => {
    objects.set(request.url.split("?")[0], await buffer(request));
    response.end();
  });
  await once(store.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void store.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${store.address().port}`;
  const sink = `s3,bucket=b,endpoint=${endpoint},region=local,accessKeyId=made-up,secretAccessKey=made-up-too`;
  await run(scratch(), ...withoutNode, "episodekit", "push", multi, "--sink", sink);

  const batches = [...objects].filter(([key]) => key.endsWith(".jsonl.gz"));
  expect(batches.flatMap(([, body]) => `${gunzipSync(body)}`.trimEnd().split("\n"))).toHaveLength(12);
  expect([...objects.keys()]).toContainEqual(expect.stringMatching(/\.parquet$/));

  const finishing = run(scratch(), ...withoutNode, "episodekit", "finish", "--spool", "nats://127.0.0.1:1");
  await expect(finishing).rejects.toThrow("Name the run");
});

test("the OTLP and MLflow sinks are built in", async () => {
  const { url, requests } = await startServer(() => {});
  const push = (sink) => run(scratch(), ...withoutNode, "episodekit", "push", multi, "--sink", sink);
  await push(`otlp,endpoint=${url}`);
  expect(requests.flatMap(decodeSpans).filter(({ parentSpanId }) => !parentSpanId)).toHaveLength(12);
  await expect(push(`mlflow,url=${url}`)).rejects.toThrow("did not answer as MLflow does");
});

test.each([["episodekit"], ["python", "-m", "episodekit"]])("%s passes on signals and statuses", async (...command) => {
  const start = (...args) => spawn(join(bin, command[0]), [...command.slice(1), ...args], { cwd: home });
  expect(await once(start("stats", "no-such-run"), "exit")).toEqual([2, null]);

  const viewer = start("view", multi, "--port", "0");
  onTestFinished(() => void viewer.kill());
  const [url] = await once(viewer.stdout, "data");
  expect(await (await fetch(`${url}`.trim())).text()).toContain("<script");
  viewer.kill("SIGINT");
  expect(await once(viewer, "exit")).toEqual([130, null]);
});

test("it depends on nothing, and has the licences of what it carries", async () => {
  const query =
    "import importlib.metadata as m; d = m.distribution('episodekit'); print(d.requires, d.locate_file(f'episodekit-{d.version}.dist-info'))";
  const [requires, info] = (await run(home, join(bin, "python"), "-c", query)).trim().split(" ");
  expect(requires).toBe("None");
  const licenses = readdirSync(join(info, "licenses"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"))
    .join("\n");
  for (const name of [
    "Node.js is licensed",
    "The episodekit authors",
    "zod ",
    "@aws-sdk/client-s3 ",
    "parquet-wasm ",
    "preact",
  ]) {
    expect(licenses.includes(name), name).toBe(true);
  }
});
