// Takes a bare clone to an installed, built workspace. Needs only Node and npm.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const windows = process.platform === "win32";

/** Runs a command at the root with the user's terminal, and returns its exit status. */
export function run(command, args) {
  return spawnSync(command, args, { cwd: root, stdio: "inherit", shell: windows }).status ?? 1;
}

/** Runs a set-up step, showing its output only if it fails. Stdout stays free for the user's data. */
export function step(label, command, args) {
  if (label) console.error(`${label}...`);
  const shell = windows && command !== process.execPath;
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28, shell });
  if (result.status === 0) return;
  console.error(`${result.stdout ?? ""}${result.stderr ?? result.error}\nFailed: ${command} ${args.join(" ")}`);
  process.exit(2);
}

/** Puts the pinned pnpm and the workspace's own tools first on PATH, fetching pnpm once. */
export function providePnpm() {
  const { env } = process;
  env.TURBO_TELEMETRY_DISABLED = env.TURBO_NO_UPDATE_NOTIFIER = env.DO_NOT_TRACK = "1";
  // pnpm ignores npm's variable.
  if (env.npm_config_registry) env.pnpm_config_registry ??= env.npm_config_registry;

  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const prefix = join(root, ".tools", packageManager.replace("@", "-"));
  const scope = join(prefix, "node_modules", "@pnpm");
  if (!existsSync(scope)) {
    const [npm, ...npmArgs] = env.npm_execpath?.endsWith("npm-cli.js") ? [process.execPath, env.npm_execpath] : ["npm"];
    const install = ["install", "--global=false", "--prefix", prefix, "--no-save", "--ignore-scripts", packageManager];
    step("Fetching pnpm", npm, [...npmArgs, ...install]);
  }
  const native = readdirSync(scope).find((name) => name.startsWith("exe."));
  env.PATH = [join(scope, native), join(root, "node_modules", ".bin"), env.PATH].join(delimiter);
}

/** Installs dependencies, unless no manifest has changed since the last install. */
export function install() {
  const manifests = ["packages", "apps", "tools", "examples"]
    .filter((group) => existsSync(join(root, group)))
    .flatMap((group) => readdirSync(join(root, group)).map((name) => join(group, name, "package.json")));
  const hash = createHash("sha256");
  for (const file of ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests]) {
    if (existsSync(join(root, file))) hash.update(readFileSync(join(root, file)));
  }
  const digest = hash.digest("hex");
  const stamp = join(root, "node_modules", ".installed");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  step("Installing dependencies", "pnpm", ["install", "--frozen-lockfile"]);
  writeFileSync(stamp, digest);
}

/** Builds whatever is out of date. */
export function build() {
  const first = !existsSync(join(root, "apps", "cli", "dist"));
  step(first ? "Building" : "", "turbo", ["run", "build", "--output-logs=errors-only"]);
}

/** The manifests of the packages that are published, each with its folder as `dir`. */
export function publishedPackages(workspace = root) {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(workspace, group)).map((name) => join(workspace, group, name)))
    .filter((dir) => existsSync(join(dir, "package.json")))
    .map((dir) => ({ ...JSON.parse(readFileSync(join(dir, "package.json"), "utf8")), dir }))
    .filter((manifest) => !manifest.private);
}
