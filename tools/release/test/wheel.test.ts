import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import {
  cached,
  chatServer,
  codeBlocks,
  condaProgram,
  decodeSpans,
  fixture,
  installer,
  readJsonl,
  root,
  scratch,
  startServer,
} from "@episodekit/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { expectWorkingCommand, npmPackage, run, shell } from "./project.ts";

const home = mkdtempSync(join(tmpdir(), "episodekit-wheel-"));
const bin = join(home, "venv/bin");
/** The start of a command line that has the environment's own programs on its PATH, and so no Node. */
const withoutNode = ["env", `PATH=${bin}`];
const multi = fixture("sample-run/multi");
const sitePackages = async () =>
  (await run(home, join(bin, "python"), "-c", "import site; print(site.getsitepackages()[0])")).trim();

beforeAll(async () => {
  const install = await npmPackage(home, "wheel --out dist");
  await shell(home, `python3 -m venv venv && . venv/bin/activate && ${install}`, { PIP_NO_INDEX: "1" });
});
afterAll(() => rmSync(home, { recursive: true }));

test("the command works with no Node on the PATH", async () => {
  await expectWorkingCommand(scratch(), [...withoutNode, "episodekit"]);
});

test("the command works on Node's current LTS release", async () => {
  const lts = await condaProgram("nodejs=26", "node");
  const node = join(await sitePackages(), "episodekit/node");
  renameSync(node, `${node}.carried`);
  onTestFinished(() => renameSync(`${node}.carried`, node));
  symlinkSync(lts, node);
  await expectWorkingCommand(scratch(), [...withoutNode, "episodekit"]);

  await expect(npmPackage(scratch(), `wheel --node ${lts}`)).rejects.toThrow("needs shared libraries");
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

describe("the guides work as they are written, with no Node", () => {
  const blocksOf = (page, language) => codeBlocks(readFileSync(join(root, "docs", page), "utf8"), language);
  const follow = (cwd, lines) => run(cwd, ...withoutNode, "/bin/sh", "-ec", lines);
  const python = (cwd, script, ...env) =>
    run(cwd, ...withoutNode, ...env, "python", "-W", "error::UserWarning", "-c", script);
  const [sqliteSink, linesSink] = blocksOf("guides/python-sinks.md", "python");
  const storedIds = async (cwd) =>
    JSON.parse(
      await python(
        cwd,
        `import json, sqlite3; print(json.dumps([json.loads(line)["id"] for line, in sqlite3.connect("episodes.db").execute("select json from episodes")]))`,
      ),
    ).sort();
  const idsOf = (...runs) =>
    runs.flatMap((name) => readJsonl(fixture(`sample-run/${name}/traces.jsonl`)).map(({ id }) => id)).sort();

  function project() {
    const cwd = scratch();
    cpSync(fixture("sample-run/single-a"), join(cwd, "outputs/baseline"), { recursive: true });
    cpSync(fixture("sample-run/single-b"), join(cwd, "outputs/tuned"), { recursive: true });
    writeFileSync(join(cwd, "sqlite_sink.py"), sqliteSink);
    return cwd;
  }

  test("the Python guide prints what it shows", async () => {
    // The guide's libraries are installed once for each version of Python, and added to the environment's path.
    const names = blocksOf("guides/python.md", "sh")[0]
      .match(/^pip install ([a-z ]+?) +#/m)[1]
      .split(" ");
    const site = await sitePackages();
    const libraries = await cached([basename(dirname(site)), ...names].join("+"), (draft) =>
      installer(join(bin, "pip"), ["install", "--quiet", "--no-compile", "--target", draft, ...names]),
    );
    writeFileSync(join(site, "libraries.pth"), libraries);

    const cwd = project();
    const model = await chatServer(({ messages }) =>
      messages[0].content.includes("17 + 25") ? "format" : "arithmetic",
    );
    const script = blocksOf("guides/python.md", "python").join("\n");
    const printed = await python(cwd, script, `OPENAI_BASE_URL=${model.url}`, "OPENAI_API_KEY=made-up");
    expect(printed).toBe(blocksOf("guides/python.md", "text").join(""));
    expect(readJsonl(join(cwd, "labels.jsonl"))).toHaveLength(model.requests.length);
    expect(readJsonl(join(cwd, "train.jsonl")).length).toBeGreaterThan(0);
    expect(await storedIds(cwd)).toEqual(idsOf("single-a", "single-b"));
  });

  test("the guide's sinks deliver, and pass the contract tests", async () => {
    const cwd = project();
    expect(await follow(cwd, blocksOf("guides/python-sinks.md", "sh").join(""))).toMatch(/^(\d+) of \1 passed/m);
    expect(await storedIds(cwd)).toEqual(idsOf("single-a"));
    writeFileSync(join(cwd, "lines.py"), linesSink);
    await follow(cwd, "episodekit test-sink ./lines.py --kind train");
  });

  test("the SQLite sink gets each episode once, through a kill between a commit and its acknowledgement", async () => {
    const cwd = project();
    const dying = `
import os, sys, time
from sqlite_sink import SQLite

class Dying(SQLite):
    def write(self, batch):
        assert sys.prefix == ${JSON.stringify(join(home, "venv"))}
        super().write(batch)
        if len(self.read()) > 5 and not os.path.exists("killed"):
            open("killed", "w").close()
            os.kill(os.getppid(), 9)
            time.sleep(600)
`;
    writeFileSync(join(cwd, "dying.py"), dying);
    const push =
      'import episodekit; print(episodekit.open("outputs/baseline").push("./dying.py,path=episodes.db,batch=5")[0]["sinks"][0]["delivered"])';
    await expect(python(cwd, push)).rejects.toThrow("episodekit.Error: The command was killed by signal 9");
    expect(await storedIds(cwd)).toHaveLength(10);
    expect(await python(cwd, push)).toBe("24\n");
    expect(await storedIds(cwd)).toEqual(idsOf("single-a"));
  });

  test("the protocol's sink in Bash delivers", async () => {
    const cwd = project();
    writeFileSync(join(cwd, "folder-sink"), blocksOf("reference/sink-protocol.md", "bash")[0]);
    await run(
      cwd,
      "env",
      `PATH=${bin}:${process.env.PATH}`,
      "sh",
      "-ec",
      blocksOf("reference/sink-protocol.md", "sh")[0],
    );
    const stored = readdirSync(join(cwd, "batches")).flatMap((name) => readJsonl(join(cwd, "batches", name)));
    expect(stored.map(({ id }) => id).sort()).toEqual(idsOf("single-a"));
  });
});
