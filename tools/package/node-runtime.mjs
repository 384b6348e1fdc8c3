// The Node that runs this build, as the wheel carries it.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const MACHINES = { x64: "x86_64", arm64: "aarch64" };
const REMEDY = "Build it with a Node from nodejs.org.";

/** The running Node's program and licence, and the wheel's platform tag for it. Throws if it would not run elsewhere. */
export function nodeRuntime() {
  const { execPath: program, platform, arch, config } = process;
  const glibcMinors = [...readFileSync(program, "latin1").matchAll(/\0GLIBC_2\.(\d+)/g)].map(([, minor]) => minor);
  if (platform !== "linux" || !MACHINES[arch] || glibcMinors.length === 0) {
    throw new Error("The wheel is built on Linux with glibc, on x86-64 or ARM64.");
  }
  if (Object.entries(config.variables).some(([name, value]) => name.startsWith("node_shared") && value === true)) {
    throw new Error(`${program} needs shared libraries that the wheel would lack. ${REMEDY}`);
  }
  const license = ["LICENSE", "share/doc/nodejs/LICENSE", "share/doc/node/LICENSE", "share/doc/nodejs/copyright"]
    .map((path) => join(dirname(program), "..", path))
    .find(existsSync);
  if (!license) throw new Error(`The wheel must carry Node's licence, and none is beside ${program}. ${REMEDY}`);
  return { program, license, platformTag: `manylinux_2_${Math.max(...glibcMinors)}_${MACHINES[arch]}` };
}
