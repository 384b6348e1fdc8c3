// The manual's commands run as they are written and print what it shows, and its links lead somewhere.
// `npm run docs` runs this file with `--update`, which writes the real output into the pages.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { codeBlocks, episodekit, root } from "@episodekit/testkit";
import { afterAll, expect, test } from "vitest";
import { examplesOf, withRealOutput } from "../manual/examples.ts";
import { openSandbox } from "../manual/sandbox.ts";

const listed = ["ls-files", "--cached", "--others", "--exclude-standard", "*.md", ":!*.api.md", ":!**/fixtures/**"];
const pages = execFileSync("git", listed, { cwd: root, encoding: "utf8" }).trim().split("\n");
const read = (page) => readFileSync(join(root, page), "utf8");

/** The lines of a page's shell blocks that call the command. */
const commandsOf = (page) =>
  codeBlocks(read(page), "sh")
    .flatMap((block) => block.replaceAll("\\\n", " ").split("\n"))
    .map((line) => line.replace(/^npm start -- /, "episodekit ").replace(/ +# .*/, ""))
    .filter((line) => /(^|[ (])episodekit [a-z]/.test(line) && !line.startsWith("#"));

const dir = mkdtempSync(join(tmpdir(), "episodekit-manual-"));
afterAll(() => rmSync(dir, { recursive: true }));

let demo: ReturnType<typeof runDemo> | undefined;
async function runDemo() {
  const { status, stdout, stderr } = await episodekit(["demo"], { cwd: dir, env: { npm_lifecycle_event: "" } });
  expect(status, stderr).toBe(0);
  return { dir, output: stdout };
}

test.each(pages.filter((page) => examplesOf(read(page)).length > 0))("%s shows real output", async (page) => {
  demo ??= runDemo();
  const real = await withRealOutput(read(page), await openSandbox(await demo));
  await expect(real).toMatchFileSnapshot(join(root, page), "run `npm run docs` if the new output is right");
});

test("every command and flag in the manual exists", async () => {
  const flags = new Map();
  for (const line of pages.flatMap(commandsOf)) {
    const [, name, args] = line.match(/(?:^|[ (])episodekit ([a-z][a-z-]*)(.*?)(?: -- |[|)>&]|$)/);
    flags.set(name, [...(flags.get(name) ?? []), ...(args.match(/(?<= )--[a-z-]+/g) ?? [])]);
  }
  expect([...flags.keys()]).toEqual(expect.arrayContaining(["watch", "pull", "relay"]));
  for (const [name, used] of flags) {
    const { stdout } = await episodekit([name, "--help"]);
    expect(stdout).toContain(`Usage: episodekit ${name} `);
    expect(stdout.match(/--[a-z-]+/g), name).toEqual(expect.arrayContaining(used));
  }
});

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the index links to every guide and reference page", () => {
  const index = read("docs/README.md");
  const paths = pages.flatMap((page) => page.match(/(?<=^docs\/)(guides|reference)\/.*/)?.[0] ?? []);
  expect(paths.filter((path) => !index.includes(`](${path})`))).toEqual([]);
});
