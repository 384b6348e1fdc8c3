import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fixture, root, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";

const REMEDY = "--disable-wasm-trap-handler";

/** Runs the command in 4 GB of address space. */
function limited(args, NODE_OPTIONS) {
  const command = [process.execPath, join(root, "apps/cli/bin/episodekit.js"), ...args];
  const options = { cwd: scratch(), env: { ...process.env, NODE_OPTIONS }, encoding: "utf8" };
  return spawnSync("sh", ["-c", 'ulimit -v 4000000 && exec "$@"', "sh", ...command], options);
}

test.runIf(process.platform === "linux" && process.arch === "x64").each([
  ["zstd", ["stats", fixture("awkward-inputs/layouts/chunked-stream")]],
  ["Parquet", ["export", fixture("sample-run/multi"), "--format", "parquet", "--out", "out.parquet"]],
])("under `ulimit -v`, %s names the flag that makes it work", (feature, args) => {
  const { status, stderr } = limited(args, "");
  expect(status).not.toBe(0);
  expect(stderr).toMatch(new RegExp(`${feature} needs WebAssembly.*NODE_OPTIONS=${REMEDY}`));
  expect(limited(args, REMEDY).status).toBe(0);
});
