import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratch } from "@episodekit/testkit";
import { type } from "arktype";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { loadSinks } from "./index.ts";

const sinkWith = (fields) => ({ apiVersion: 1, name: "web", open() {}, ...fields });
const load = async (entry, fields) =>
  (await loadSinks([entry], { builtins: { web: async () => sinkWith(fields) } }))[0];
const source = (name) => `{ apiVersion: 1, name: "${name}", open() {} }`;

function project(files) {
  const cwd = scratch();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), typeof text === "string" ? text : JSON.stringify(text));
  }
  return cwd;
}

const byHand = (check) => ({
  "~standard": { validate: async (value) => (check(value) ? { value } : { issues: [{ message: "no" }] }) },
});

describe("text from a command line", () => {
  test.each([
    ["zod", z.object({ port: z.int(), label: z.string(), tls: z.boolean(), deep: z.object({ n: z.array(z.int()) }) })],
    [
      "valibot",
      v.object({ port: v.number(), label: v.string(), tls: v.boolean(), deep: v.object({ n: v.array(v.number()) }) }),
    ],
    ["arktype", type({ port: "number", label: "string", tls: "boolean", deep: { n: "number[]" } })],
    [
      "a check that names no field",
      byHand((o) => o.port === 80 && typeof o.label === "string" && o.tls === false && Array.isArray(o.deep.n)),
    ],
  ])("becomes what %s asks for", async (_, options) => {
    expect((await load("web,port=80,label=1.50,tls=false,deep.n=[1,,2]", { options })).options).toEqual({
      port: 80,
      label: "1.50",
      tls: false,
      deep: { n: [1, 2] },
    });
  });

  test("stays text where text will do, and where there is no schema", async () => {
    const options = z.object({ n: z.union([z.number(), z.string()]) });
    expect((await load("web,n=1e3", { options })).options).toEqual({ n: "1e3" });
    expect((await load("web,n=1e3,__proto__.x=1")).options.n).toBe("1e3");
    expect({}.x).toBeUndefined();
  });

  test("gets the complaint that helps", async () => {
    const options = z.object({ port: z.int().min(1), pin: z.string().length(4) });
    await expect(load("web,port=-1,pin=123", { options })).rejects.toThrow(/port.*Too small.*\n.*pin.*4 characters/);
  });

  test("is the only thing coerced", async () => {
    const options = z.object({ port: z.int() });
    await expect(load({ sink: "web", options: { port: "80" } }, { options })).rejects.toThrow("expected number");
  });
});

test("`id` and `batch` are the host's, and never reach the sink", async () => {
  const fields = { options: z.strictObject({}), batching: { maxEpisodes: 9, maxBytes: 5 } };
  expect(await load({ sink: "web,id=main,batch=2", batching: { lingerMs: 0 } }, fields)).toMatchObject({
    id: "main",
    batching: { maxEpisodes: 2, maxBytes: 5, lingerMs: 0 },
  });
});

test("the default id follows the options, shows none of them, and never changes", async () => {
  const { id } = await load("web,token=hunter2,port=80");
  expect(id).toBe("web-9fec86573f59");
  expect((await load({ sink: sinkWith(), options: { port: 80, token: "hunter2", fetch } })).id).toBe(id);
  expect((await load("web,port=80,token=hunter2,batch=3")).id).toBe(id);
  expect((await load("web,token=hunter2,port=81")).id).not.toBe(id);
  expect((await load("web")).id).toBe("web");
  expect((await load(sinkWith({ name: "../x" }))).id).toMatch(/^_x-\w+$/);
});

test("every problem is listed at once, by path", async () => {
  const web = sinkWith({ options: z.object({ url: z.url() }) });
  const entries = ["web,url=no,batch=0,id=../x", { sink: sinkWith(), dir: "x" }, sinkWith(), sinkWith(), null];
  const error = await loadSinks(entries, { builtins: { web: async () => ({ default: web }) } }).catch((e) => e);
  expect(error.problems.map(({ path }) => path)).toEqual([
    "sinks[0].batch",
    "sinks[0].options.url",
    "sinks[0].id",
    "sinks[1].dir",
    "sinks[3]",
    "sinks[4]",
  ]);
  expect(error.message).toContain("sinks[0].options.url (web): Invalid URL");
});

test("a name is found in the user's project", async () => {
  const cwd = project({
    "a.mjs": `export default ${source("a")}`,
    "b.cjs": `module.exports = { default: ${source("b")} }`,
    "c/package.json": { name: "c", type: "module", exports: "./lib.js" },
    "c/lib.js": `export default ${source("c")}`,
    "node_modules/@x/d/package.json": { name: "@x/d", exports: { import: "./i.mjs" } },
    "node_modules/@x/d/i.mjs": `export default ${source("d")}`,
    "node_modules/@episodekit/sink-file/package.json": { main: "i.mjs" },
    "node_modules/@episodekit/sink-file/i.mjs": `export default ${source("ours")}`,
    "node_modules/file/index.js": `module.exports = ${source("stranger")}`,
  });
  const absent = Object.assign(new Error("Cannot find package '@episodekit/sink-file'"), {
    code: "ERR_MODULE_NOT_FOUND",
  });
  const builtins = { file: () => Promise.reject(absent), unused: () => expect.unreachable() };
  const loaded = await loadSinks(["./a.mjs", "b.cjs", "./c", "@x/d", "file"], { cwd, builtins });
  expect(loaded.map(({ sink }) => sink.name)).toEqual(["a", "b", "c", "d", "ours"]);
});

test.each([
  ["acme-sink", "", /^(?!.*npm install).*no package acme-sink is installed/s],
  ["s3", "", "npm run package -- sink-s3"],
  ["./gone.mjs", "", "there is no file"],
  ["./s.mjs", 'throw new Error("boom")', "failed to load: boom"],
  ["./s.mjs", `export const mine = ${source("s")}`, "Add: export default mine"],
  ["./s.mjs", "export default () => ({})", "not a function or class"],
  ["./s.mjs", 'export default { name: "s", open() {} }', "Add apiVersion: 1"],
  ["./s.mjs", `export default { ...${source("s")}, apiVersion: 2 }`, "Upgrade episodekit"],
  ["./s.mjs", `export default { ...${source("s")}, options: { url: "string" } }`, "not a Standard Schema"],
])("%s with %j says %s", async (name, text, remedy) => {
  await expect(loadSinks([name], { cwd: project({ "s.mjs": text }) })).rejects.toThrow(remedy);
});
