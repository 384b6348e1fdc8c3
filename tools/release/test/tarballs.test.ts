import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { codeBlocks, condaProgram, fixture, root, scratch } from "@episodekit/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { INTERNAL } from "../checks/api-reports.mjs";
import { entryPoints, publishedPackages } from "../checks/workspace.mjs";
import { emptyProject, expectWorkingCommand, npmPackage, run, shell } from "./project.ts";

const manifests = new Map(publishedPackages().map((manifest) => [basename(manifest.dir), manifest]));
const libraries = [...manifests.values()].filter((manifest) => !manifest.bin);
const tool = (name) => join(root, "tools/release/node_modules/.bin", name);

const packed = mkdtempSync(join(tmpdir(), "episodekit-packed-"));
beforeAll(() => npmPackage(packed, `${libraries.map(({ dir }) => basename(dir)).join(" ")} --out .`));
afterAll(() => rmSync(packed, { recursive: true }));

/** A project as `npm run package -- NAMES --out vendor` leaves it. */
function projectWith(names) {
  const dir = emptyProject();
  for (const name of names) {
    const file = `episodekit-${name}-${manifests.get(name).version}.tgz`;
    cpSync(join(packed, file), join(dir, "vendor", file));
  }
  return dir;
}

const INSTALL = "npm install ./vendor/*.tgz";

/** The tarball that a registry would get. */
async function published({ dir }) {
  const tarball = join(scratch(), "published.tgz");
  await run(dir, "pnpm", "pack", "--out", tarball);
  return tarball;
}

describe.each(libraries)("$name", (manifest) => {
  const { dir } = manifest;

  test("passes publint and attw", async () => {
    const tarball = await published(manifest);
    expect(await run(packed, tool("publint"), "run", "--strict", tarball)).toContain("All good");
    expect(await run(packed, tool("attw"), "--profile", "esm-only", tarball)).toContain("🟢");
  });

  // A package that promises users nothing has no install line. The others load it.
  if (INTERNAL.test(manifest.name)) return;

  test("installs alone, loads by import and require on Node 20 and 24, and its README's example runs", async () => {
    const readme = readFileSync(join(dir, "README.md"), "utf8");
    const lines = /^npm --prefix path\/to\/clone run package -- (.+) --out vendor\n(npm install .+)$/m;
    expect(readme).toMatch(lines);
    const [, names, install] = readme.match(lines);
    expect(names.split(" ")).toContain(basename(dir));

    const alone = projectWith([basename(dir)]);
    await shell(alone, INSTALL);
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

    const needsMore = names !== basename(dir) || install !== INSTALL;
    const example = needsMore ? projectWith(names.split(" ")) : alone;
    if (needsMore) await shell(example, install);
    cpSync(fixture("sample-run/single-a/traces.jsonl"), join(example, "traces.jsonl"));
    cpSync(fixture("other-tools/harbor"), join(example, "logs"), { recursive: true });
    writeFileSync(join(example, "example.ts"), codeBlocks(readme, "ts")[0]);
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
  const dir = projectWith(["schema"]);
  await shell(dir, INSTALL);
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

test("two tarballs, each with its own schema, keep exact numbers beside another zod and after npm ci", async () => {
  const dir = projectWith(["reader", "schema"]);
  await shell(dir, `npm install zod@3.25.76 && ${INSTALL} && npm ci && npm ls --all`);
  const numbers = '"weight":1.0,"seed":18446744073709551615';
  writeFileSync(join(dir, "in.jsonl"), `{"id":"e","task":{"type":"T","data":{${numbers}}}}\n`);
  const script = `
    import { readEpisodes } from "@episodekit/reader";
    import { stringifyEpisode } from "@episodekit/schema";
    for await (const { episode } of readEpisodes(["in.jsonl"])) if (episode) console.log(stringifyEpisode(episode));`;
  expect(await run(dir, process.execPath, "--input-type=module", "-e", script)).toContain(numbers);
});

test("the command installs by the line that is printed, and needs no other package", async () => {
  const tarball = await published(manifests.get("cli"));
  expect(await run(packed, tool("publint"), "run", "--strict", tarball)).toContain("All good");

  const dir = emptyProject();
  await shell(dir, await npmPackage(dir, 'cli --out "my vendor\'s"'));
  await expectWorkingCommand(dir);
  expect(readdirSync(join(dir, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["episodekit"]);
});

test("an unknown name gets the list of names, and nothing is written", async () => {
  const dir = scratch();
  await expect(npmPackage(dir, "reader raeder --out vendor")).rejects.toThrow(/no package raeder.*reader.*wheel/s);
  expect(existsSync(join(dir, "vendor"))).toBe(false);
});

test("no page or message sends anyone to a registry for one of our names", async () => {
  const advice = "(npm (install|i|add)|pnpm add|pip install|npx) ([^&`#]* )?(@episodekit/|episodekit( |`|$))";
  const found = run(root, "git", "grep", "--untracked", "-nE", advice, "--", "*.md", "*/src/*", ":!*CHANGELOG.md");
  await expect(found).rejects.toThrow(/^Command failed: .*\s*$/);
});
