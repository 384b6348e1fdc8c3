import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { condaProgram, fixture, root } from "@episodekit/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { entryPoints, publishedPackages } from "../checks/workspace.mjs";
import { expectWorkingCommand, project, run } from "./project.ts";

const manifests = new Map(publishedPackages().map((manifest) => [manifest.name, manifest]));
const libraries = [...manifests.values()].filter((manifest) => !manifest.bin);
const tool = (name) => join(root, "tools/release/node_modules/.bin", name);

const packed = mkdtempSync(join(tmpdir(), "episodekit-packed-"));
const tarball = (name) => join(packed, `${name.replace("/", "-")}.tgz`);

beforeAll(async () => {
  for (const { name, dir } of manifests.values()) await run(dir, "pnpm", "pack", "--out", tarball(name));
});
afterAll(() => rmSync(packed, { recursive: true }));

/** What to hand to npm for some packages: for ours, their tarballs and those of the siblings that they need. */
function installArguments(names) {
  const needed = new Set(names);
  for (const name of needed) {
    const dependencies = Object.keys(manifests.get(name)?.dependencies ?? {});
    for (const sibling of dependencies.filter((dependency) => manifests.has(dependency))) needed.add(sibling);
  }
  return [...needed].map((name) => (manifests.has(name) ? tarball(name) : name));
}

describe.each(libraries)("$name", (manifest) => {
  const { name, dir } = manifest;

  test("passes publint and attw", async () => {
    expect(await run(packed, tool("publint"), "run", "--strict", tarball(name))).toContain("All good");
    expect(await run(packed, tool("attw"), "--profile", "esm-only", tarball(name))).toContain("🟢");
  });

  test("installs alone, loads by import and require on Node 20 and 24, and its README's example runs", async () => {
    const readme = readFileSync(join(dir, "README.md"), "utf8");
    const installLine = readme
      .match(/^npm install (.+)$/m)[1]
      .split(" ")
      .filter((word) => !word.startsWith("-"));
    expect(installLine).toContain(name);

    const alone = await project(installArguments([name]));
    const specifiers = entryPoints(manifest).map(({ specifier }) => specifier);
    const loaders = {
      mts: specifiers.map((specifier, i) => `import * as m${i} from "${specifier}";`),
      cts: specifiers.map((specifier, i) => `import m${i} = require("${specifier}");`),
    };
    const report = `console.log(JSON.stringify([${specifiers.map((_, i) => `Object.keys(m${i}).length`)}]));`;
    for (const [extension, lines] of Object.entries(loaders)) {
      writeFileSync(join(alone, `load.${extension}`), [...lines, report].join("\n"));
    }
    await compile(alone, "load.mts", "load.cts");
    for (const node of [process.execPath, await condaProgram("nodejs=24", "node")]) {
      for (const file of ["load.mjs", "load.cjs"]) expect(JSON.parse(await run(alone, node, file))).not.toContain(0);
    }

    const example = installLine.length > 1 ? await project(installArguments(installLine)) : alone;
    cpSync(fixture("sample-run/single-a/traces.jsonl"), join(example, "traces.jsonl"));
    writeFileSync(join(example, "example.ts"), readme.match(/^```ts\n(.*?)^```/ms)[1]);
    await compile(example, "example.ts");
    await run(example, process.execPath, "example.js");
  });
});

function compile(dir, ...files) {
  const options = ["--strict", "--module", "nodenext", "--target", "es2023", "--skipLibCheck"];
  const nodeTypes = ["--types", "node", "--typeRoots", join(root, "node_modules/@types")];
  return run(dir, join(root, "node_modules/.bin/tsc"), ...options, ...nodeTypes, ...files);
}

test("installing schema brings in a validator and a hash, and nothing else", async () => {
  const dir = await project(installArguments(["@episodekit/schema"]));
  const { packages } = JSON.parse(readFileSync(join(dir, "package-lock.json"), "utf8"));
  expect(Object.keys(packages).map((path) => path.replace("node_modules/", ""))).toEqual([
    "",
    "@episodekit/schema",
    "@noble/hashes",
    "zod",
  ]);
  expect(readdirSync(join(dir, "node_modules/@episodekit/schema"))).toEqual(
    expect.arrayContaining(["LICENSE", "README.md", "releases"]),
  );
});

test("the command works from its tarball, without what only a cluster needs", async () => {
  expect(await run(packed, tool("publint"), "run", "--strict", tarball("episodekit"))).toContain("All good");
  const dir = await project(installArguments(["episodekit"]));
  await expectWorkingCommand(dir);
  expect(["@aws-sdk", "@nats-io", "zeromq"].filter((name) => existsSync(join(dir, "node_modules", name)))).toEqual([]);
});
