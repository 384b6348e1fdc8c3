// `npm run package -- NAME... --out DIR`: makes files that install with no registry of ours, and prints how.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { publishedPackages, step } from "@episodekit/bootstrap";
import { stageCommand } from "./command.mjs";
import { stageLibrary } from "./library.mjs";
import { buildWheel } from "./wheel.mjs";

const packages = new Map(publishedPackages().map((manifest) => [basename(manifest.dir), manifest]));
const choices = [...packages.keys(), "wheel"];

const staging = mkdtempSync(join(tmpdir(), "episodekit-package-"));
process.on("exit", () => rmSync(staging, { recursive: true, force: true }));

try {
  const { names, out, node } = readArguments();
  mkdirSync(out, { recursive: true });
  const tarballs = names.filter((name) => name !== "wheel").map((name) => buildTarball(name, out));
  if (tarballs.length > 0) console.log(`npm install ${tarballs.map(shellWord).join(" ")}`);
  if (names.includes("wheel"))
    console.log(`pip install ${shellWord(await buildWheel(join(staging, "wheel"), out, node))}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

function readArguments() {
  const options = { out: { type: "string", default: "." }, node: { type: "string", default: process.execPath } };
  const { positionals, values } = parseArgs({ allowPositionals: true, options });
  const names = [...new Set(positionals.map((name) => basename(name)))];
  const unknown = names.filter((name) => !choices.includes(name)).map((name) => `There is no package ${name}.\n`);
  if (names.length === 0 || unknown.length > 0) {
    throw new Error(
      `${unknown.join("")}Usage: npm run package -- NAME... --out DIR [--node PATH]\nNames: ${choices.join(", ")}`,
    );
  }
  // npm moves to the root, but a relative path is the user's.
  const usersPath = (path) => resolve(process.env.INIT_CWD ?? ".", path);
  return { names, out: usersPath(values.out), node: usersPath(values.node) };
}

function buildTarball(name, out) {
  const manifest = packages.get(name);
  const dir = join(staging, name);
  if (manifest.bin) stageCommand(dir);
  else stageLibrary(manifest, dir);
  step(`Packing ${manifest.name}`, "npm", ["pack", dir, "--pack-destination", out]);
  return join(out, `${manifest.name.replace("@", "").replace("/", "-")}-${manifest.version}.tgz`);
}

function shellWord(path) {
  return /^[\w@%+=:,./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}
