// The Python wheel: the command, a Node to run it, and the Python module.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, createWriteStream, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { stageCommand } from "./command.mjs";
import { nodeRuntime } from "./node-runtime.mjs";

/** Builds the wheel in the folder `site`, checks it, and returns the path that it has in `out`. */
export async function buildWheel(site, out, nodePath) {
  const node = nodeRuntime(nodePath);
  const home = join(site, "episodekit");
  const manifest = stageCommand(join(home, "command"));
  cpSync(new URL("../../apps/python/episodekit", import.meta.url), home, { recursive: true, filter: isSource });
  cpSync(node.program, join(home, "node"), { dereference: true });
  checkRunsWithoutNode(site);

  const files = readFiles(site);
  const licenses = [...files]
    .filter(([path]) => /licen[sc]e/i.test(basename(path)))
    .map(([path, { bytes }]) => [relative("episodekit/command", path), bytes])
    .concat([["node/LICENSE", readFileSync(node.license)]]);
  const tag = `py3-none-${node.platformTag}`;
  const info = `episodekit-${manifest.version}.dist-info`;
  const addInfo = (name, content) => files.set(`${info}/${name}`, { bytes: Buffer.from(content), mode: 0o100644 });
  for (const [path, bytes] of licenses) addInfo(`licenses/${path}`, bytes);
  addInfo(
    "METADATA",
    metadata(manifest, licenses, readFileSync(new URL("../../apps/python/README.md", import.meta.url))),
  );
  addInfo("WHEEL", `Wheel-Version: 1.0\nGenerator: episodekit\nRoot-Is-Purelib: false\nTag: ${tag}\n`);
  addInfo("entry_points.txt", "[console_scripts]\nepisodekit = episodekit.__main__:main\n");
  addInfo("RECORD", `${[...files].map(recordLine).join("")}${info}/RECORD,,\n`);

  const wheel = join(out, `episodekit-${manifest.version}-${tag}.whl`);
  console.error("Compressing the wheel...");
  await writeZip(files, `${wheel}.part`);
  renameSync(`${wheel}.part`, wheel);
  return wheel;
}

const isSource = (path) => basename(path) !== "__pycache__";

/** Has Python start the command, with nothing on the PATH, and the command read an episode. */
function checkRunsWithoutNode(site) {
  try {
    const python = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();
    const input = '{"id":"e","task":{"type":"Task","data":{}},"traces":[]}\n';
    const options = { cwd: site, env: { PATH: "", HOME: `${site}-home` }, input, encoding: "utf8" };
    const { episodes } = JSON.parse(execFileSync(python, ["-B", "-m", "episodekit", "stats", "-", "--json"], options));
    if (episodes !== 1) throw new Error(`stats counted ${episodes} episodes of 1`);
  } catch (cause) {
    throw new Error(`The wheel's check, python3 -m episodekit with an empty PATH, failed: ${cause.message}`, { cause });
  }
}

function readFiles(dir) {
  const paths = readdirSync(dir, { recursive: true }).sort();
  const files = paths.map((path) => [path, statSync(join(dir, path))]).filter(([, stats]) => stats.isFile());
  return new Map(files.map(([path, { mode }]) => [path, { bytes: readFileSync(join(dir, path)), mode }]));
}

function metadata({ name, version, description, license }, licenses, readme) {
  return [
    "Metadata-Version: 2.4",
    `Name: ${name}`,
    `Version: ${version}`,
    `Summary: ${description}`,
    `License: ${license}`,
    ...licenses.map(([path]) => `License-File: ${path}`),
    "Requires-Python: >=3.9",
    "Classifier: Typing :: Typed",
    "Description-Content-Type: text/markdown",
    "",
    readme,
  ].join("\n");
}

function recordLine([path, { bytes }]) {
  return `${path},sha256=${createHash("sha256").update(bytes).digest("base64url")},${bytes.length}\n`;
}

function writeZip(files, path) {
  const zip = new ZipFile();
  for (const [name, { bytes, mode }] of files) zip.addBuffer(bytes, name, { mode });
  zip.end();
  return pipeline(zip.outputStream, createWriteStream(path));
}
