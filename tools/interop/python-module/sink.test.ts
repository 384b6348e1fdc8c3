// Sinks in Python, under an interpreter that lacks the wheel, so that the command's own copy of the module is used.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodekit, fixture, readJsonl, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { pythonPath } from "../python.ts";

const env = { EPISODEKIT_PYTHON: await pythonPath(), PYTHONDONTWRITEBYTECODE: "1" };

function project(body) {
  const cwd = scratch();
  writeFileSync(join(cwd, "mine.py"), `import json, os, sys\nimport episodekit\n${body}`);
  const push = (sink, run = fixture("sample-run/multi")) =>
    episodekit(["push", run, "--sink", sink, "--state", "state", "--json"], { cwd, env });
  return { cwd, push };
}

test("a sink that prints, raises and crashes gets every episode, and keeps only its acknowledged state", async () => {
  const { cwd, push } = project(`
class Mine(episodekit.Sink):
    async def write(self, batch):
        print("hello", sys.stdin.read())
        self.state["count"] = self.state.get("count", 2**63) + len(batch.episodes)
        for trouble in "raise", "crash":
            if not os.path.exists(trouble) and self.state["count"] > 2**63 + 5:
                open(trouble, "w").close()
                1 / 0 if trouble == "raise" else os._exit(9)
        print(json.dumps([len(batch.lines), batch.maybe_delivered]), file=open("calls", "a"))
        if len(batch.lines) == 2:
            batch.skip(batch.episodes[0]["id"])

    def finish(self, end):
        return f"{end.status}/{self.state['count'] - 2**63}"
`);
  const { status, stdout, stderr } = await push("./mine.py,batch=5");
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).sinks).toMatchObject([{ name: "mine", delivered: 11, skipped: 1, url: "completed/12" }]);
  expect(readJsonl(join(cwd, "calls"))).toEqual([
    [5, false],
    [5, true],
    [2, false],
  ]);
  expect(stderr).toContain("hello");
  expect(stderr).toContain("ZeroDivisionError: division by zero (mine.py, line 11)");
});

test("two files of one name each get the run, and a rotated token does not get it again", async () => {
  const { cwd, push } = project(`
class Mine(episodekit.Sink):
    def __init__(self, login):
        self.login = login
    def secrets(self):
        return [self.login]
    def write(self, batch):
        print(json.dumps(self.login), file=open("calls", "a"))
`);
  cpSync(join(cwd, "mine.py"), join(cwd, "other/mine.py"));
  for (const sink of ["./mine.py,login=first-one", "./mine.py,login=rotated-one", "./other/mine.py,login=other-one"]) {
    expect((await push(sink)).status).toBe(0);
  }
  expect(new Set(readJsonl(join(cwd, "calls")))).toEqual(new Set(["first-one", "other-one"]));
});

test("options are the parameters of __init__, by their types", async () => {
  const { cwd, push } = project(`
class Mine(episodekit.Sink):
    def __init__(self, zip, port: "int | None" = None, fast=False, name: str = ""):
        self.options = [zip, port, fast, name]
    def write(self, batch):
        print(json.dumps(self.options), file=open("options", "w"))
`);
  expect((await push("mine.py,zip=01234,port=80,fast=true,name=80")).status).toBe(0);
  expect(readJsonl(join(cwd, "options"))).toEqual([["01234", 80, true, "80"]]);

  const { status, stderr } = await push("mine.py,port=eighty,prot=1");
  expect(status).toBe(2);
  expect(stderr).toMatch(/prot.*unknown option.*\n.*zip.*required\n.*port.*whole number/);
});

test.each([
  ["import missing_package", "No module named 'missing_package' (mine.py, line 3)"],
  ["", "must hold one subclass of episodekit.Sink"],
  ["class Mine(episodekit.Sink):\n def write(self, batch): yield", "must not yield"],
])("a file that cannot deliver says why: %s", async (body, message) => {
  const { status, stderr } = await project(body).push("./mine.py");
  expect(status).not.toBe(0);
  expect(stderr).toContain(message);
});

test("the contract tests catch a sink that acknowledges what it only holds in memory", async () => {
  const { cwd } = project(`
class Mine(episodekit.Sink):
    def open(self): self.file = open(self.run.id, "a+b", buffering=2**24)
    def write(self, batch): self.file.write(batch.jsonl)
    def close(self): self.file.close()
    def read(self): return open(self.run.id)
`);
  const { status, stdout } = await episodekit(["test-sink", "./mine.py"], { cwd, env });
  expect(status).toBe(1);
  expect(stdout).toMatch(/FAILED +has stored a batch by the time it acknowledges it: 3 of 3 .* missing/);
  expect(stdout).toMatch(/ok +continues from its saved state/);
});

test("without W&B's SDK, its sink gives the pip line", async () => {
  const { status, stderr } = await project("").push("wandb,mode=offline");
  expect(status).toBe(2);
  expect(stderr).toContain(`${env.EPISODEKIT_PYTHON} -m pip install wandb`);
});
