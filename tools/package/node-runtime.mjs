// The Node that the wheel carries.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

const MACHINES = { x64: "x86_64", arm64: "aarch64" };
const REMEDY = "Unpack the current LTS release from nodejs.org, and add: --node PATH/bin/node";
/** The oldest release line that the Node project still maintains. */
const OLDEST_SUPPORTED = 22;
const FACTS =
  "JSON.stringify({ platform: process.platform, arch: process.arch, version: process.versions.node, ...process.config })";

/** A Node's program and licence, and the wheel's platform tag for it. Throws if it would not run elsewhere. */
export function nodeRuntime(path) {
  const program = realpathSync(path);
  const { platform, arch, version, variables } = JSON.parse(execFileSync(program, ["--print", FACTS]));
  if (Object.entries(variables).some(([name, value]) => name.startsWith("node_shared") && value === true)) {
    throw new Error(`${program} needs shared libraries that the wheel would lack. ${REMEDY}`);
  }
  const glibcMinors = [...readFileSync(program, "latin1").matchAll(/\0GLIBC_2\.(\d+)/g)].map(([, minor]) => minor);
  if (platform !== "linux" || !MACHINES[arch] || glibcMinors.length === 0) {
    throw new Error("The wheel is built on Linux with glibc, on x86-64 or ARM64.");
  }
  const license = ["LICENSE", "share/doc/nodejs/LICENSE", "share/doc/node/LICENSE", "share/doc/nodejs/copyright"]
    .map((path) => join(dirname(program), "..", path))
    .find(existsSync);
  if (!license) throw new Error(`The wheel must carry Node's licence, and none is beside ${program}. ${REMEDY}`);
  if (Number.parseInt(version, 10) < OLDEST_SUPPORTED) {
    console.error(`This wheel will carry Node ${version}, which gets no more security fixes. ${REMEDY}`);
  }
  return { program, license, platformTag: `manylinux_2_${Math.max(...glibcMinors)}_${MACHINES[arch]}` };
}
