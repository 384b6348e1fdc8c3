// The manual's commands run as they are written, and its links lead somewhere.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { codeBlocks, episodekit, root, scratch, startServer } from "@episodekit/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

const DEMO = "episodekit-out/demo";
const pages = execFileSync("git", ["ls-files", "*.md", ":!*.api.md", ":!**/fixtures/**"], {
  cwd: root,
  encoding: "utf8",
})
  .trim()
  .split("\n");
const read = (page) => readFileSync(join(root, page), "utf8");

/** The lines of a page's shell blocks that call the command. */
const commandsOf = (page) =>
  codeBlocks(read(page), "sh")
    .flatMap((block) => block.replaceAll("\\\n", " ").split("\n"))
    .map((line) => line.replace(/^npm start -- /, "episodekit ").replace(/ +# .*/, ""))
    .filter((line) => /(^|[ (])episodekit [a-z]/.test(line) && !line.startsWith("#"));

const onDemo = (page) => commandsOf(page).filter((line) => line.includes(DEMO) && !line.startsWith("vf-eval"));

const home = mkdtempSync(join(tmpdir(), "episodekit-manual-"));
beforeAll(async () => {
  const { status, stderr } = await episodekit(["demo"], { cwd: home });
  expect(status, stderr).toBe(0);
  mkdirSync(join(home, "bin"));
  symlinkSync(join(root, "apps/cli/bin/episodekit.js"), join(home, "bin/episodekit"));
});
afterAll(() => rmSync(home, { recursive: true }));

/** Runs a line of shell. One that serves the viewer is stopped once its page has loaded. */
async function shell(line, options) {
  const serves = line.startsWith("episodekit view") && !line.includes("--out");
  const child = spawn("bash", ["-eo", "pipefail", "-c", line], { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output += text;
    });
  }
  if (!serves) return expect((await closed)[0], `${line}\n${output}`).toBe(0);
  try {
    await expect.poll(() => output, { message: line }).toMatch(/http:\/\/\S+\s/);
    expect((await fetch(output.match(/http:\/\/\S+/)[0])).status).toBe(200);
  } finally {
    child.kill();
    await closed;
  }
}

test.each(pages.filter((page) => onDemo(page).length > 0))("the commands of %s work on the demo run", async (page) => {
  const cwd = scratch();
  cpSync(join(home, DEMO), join(cwd, DEMO), { recursive: true });
  symlinkSync(join(root, "examples"), join(cwd, "examples"));
  const emulator = await startEmulator();
  onTestFinished(emulator.close);
  const webhook = await startServer(() => ({}));

  const env = { ...process.env, ...emulator.env, HOME: cwd, PATH: join(home, "bin") + delimiter + process.env.PATH };
  for (const line of onDemo(page)) {
    await shell(line.replace("http://localhost:8080", webhook.url), { cwd, env });
  }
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
